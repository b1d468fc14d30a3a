/* SPDX-License-Identifier: MIT */

/* Empties the session's chunks into a recording, each stream in its order. */
#ifndef COMMAND_RECORDING_DRAIN_H
#define COMMAND_RECORDING_DRAIN_H

#include <sys/types.h>

#include "command/recording/ingest.h"
#include "protocol/session.h"

struct drain {
   struct session *session;
   uint32_t num_chunks, num_ready_chunks;
   struct ingest ingest;
   void (*between_commits)(void *data);         /* a backlog can take seconds */
   void (*on_stream)(void *data, pid_t writer); /* for each new one */
   void *data;
   struct drained_stream *streams;
   unsigned num_rounds;
};

/* Takes and commits what has been written, and frees the chunks that are done with. Returns
 * whether there was a backlog, so that the next round should not wait. */
bool drain_round(struct drain *drain);

/* Visits each stream that holds a window's live record. */
void drain_visit_windows(const struct drain *drain,
                         void (*visit)(void *data, const struct ingest_stream *stream), void *data);

void drain_finish(struct drain *drain);

#endif
