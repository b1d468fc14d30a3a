/* SPDX-License-Identifier: MIT */

/* The messages of a window's stream. Each function returns false for one that is damaged. */
#ifndef COMMAND_RECORDING_INGEST_FRAMES_H
#define COMMAND_RECORDING_INGEST_FRAMES_H

#include "command/recording/ingest.h"

bool ingest_window(struct ingest *ingest, struct ingest_stream *stream,
                   const struct message *header);
bool ingest_frame(struct ingest *ingest, struct ingest_stream *stream,
                  const struct message *header);
bool ingest_frame_values(struct ingest *ingest, struct ingest_stream *stream,
                         const struct message *header);
bool ingest_other_work(struct ingest *ingest, struct ingest_stream *stream,
                       const struct message *header);
bool ingest_pass(struct ingest *ingest, struct ingest_stream *stream, const struct message *header);
bool ingest_segment(struct ingest *ingest, struct ingest_stream *stream,
                    const struct message *header);
bool ingest_pass_values(struct ingest *ingest, struct ingest_stream *stream,
                        const struct message *header);

/* Writes the work that a window or context had not reported when it ended. */
void ingest_last_state(struct ingest *ingest, const struct live_record *shared, uint64_t end);

/* Writes and frees all that the stream holds. */
void ingest_finish_rows(struct ingest *ingest, struct ingest_stream *stream);

#endif
