/* SPDX-License-Identifier: MIT */

/* Checks the messages of streams, and turns them into rows. */
#ifndef RECORDING_INGEST_H
#define RECORDING_INGEST_H

#include "recording/writer.h"

struct ingest {
   struct writer *writer;
   uint64_t origin; /* the time that is 0 in the recording */
   int64_t num_contexts;
   uint64_t num_frames;
   uint64_t num_damaged; /* messages */
};

struct stream_column {
   int index; /* the writer's, or -1 */
   enum value_format format;
};

/* What one stream has said so far. It starts as zeroes, but for the first two. */
struct ingest_stream {
   uint32_t process;
   int32_t pid;
   bool has_ended;
   int64_t context; /* 0 until it is described */
   ARRAY(struct stream_column) columns;

   /* Rows wait here for their late values, which saves an UPDATE for each. */
   struct held_row *held[TABLE_COUNT];
};

/* `messages` is the caller's own copy, aligned to 8. Stops at a message whose size is damaged. */
void ingest_messages(struct ingest *ingest, struct ingest_stream *stream, const char *messages,
                     size_t size);

/* Writes the rows that are held. */
void ingest_flush(struct ingest *ingest, struct ingest_stream *stream);

void ingest_finish_stream(struct ingest *ingest, struct ingest_stream *stream);

#endif
