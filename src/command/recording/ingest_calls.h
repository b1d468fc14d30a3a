/* SPDX-License-Identifier: MIT */

/* Checks the messages about slow GL calls, and turns them into rows. Each is false for damage. */
#ifndef COMMAND_RECORDING_INGEST_CALLS_H
#define COMMAND_RECORDING_INGEST_CALLS_H

#include "command/recording/ingest.h"

bool ingest_module(struct ingest *ingest, struct ingest_stream *stream,
                   const struct message *header);
bool ingest_slow_call(struct ingest *ingest, struct ingest_stream *stream,
                      const struct message *header);
bool ingest_object_label(struct ingest *ingest, struct ingest_stream *stream,
                         const struct message *header);

#endif
