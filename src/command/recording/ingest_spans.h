/* SPDX-License-Identifier: MIT */

/* The part of ingest.c for the span sink's messages. Each function returns false for a damaged one.
 */
#ifndef COMMAND_RECORDING_INGEST_SPANS_H
#define COMMAND_RECORDING_INGEST_SPANS_H

#include "command/recording/ingest.h"

bool ingest_label(struct ingest *ingest, struct ingest_stream *stream, int32_t id, char **strings);
bool ingest_own_track(struct ingest *ingest, struct ingest_stream *stream, int32_t tid,
                      const char *name);

bool ingest_plain_span(struct ingest *ingest, struct ingest_stream *stream,
                       const struct message *header);
bool ingest_event(struct ingest *ingest, struct ingest_stream *stream,
                  const struct message *header);

#endif
