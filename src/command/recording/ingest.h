/* SPDX-License-Identifier: MIT */

/* Checks the messages of streams, and turns them into rows. */
#ifndef COMMAND_RECORDING_INGEST_H
#define COMMAND_RECORDING_INGEST_H

#include "command/recording/writer.h"

/* Saves asking the database for a track that is not a stream's own. */
struct known_track {
   int64_t key; /* a thread's id, or minus the id of the label with its name */
   uint32_t process;
   int64_t id;
};

struct ingest {
   struct writer *writer;
   uint64_t origin; /* the time that is 0 in the recording */
   int64_t num_contexts;
   uint64_t num_frames;
   uint64_t num_events[EVENT_TABLE_COUNT];
   uint64_t num_damaged; /* messages */
   struct known_track tracks[1024];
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
   int64_t own_track;
   ARRAY(uint32_t) labels; /* the recording's id for each of the stream's, or 0 */

   /* Rows wait here for their late values, which saves an UPDATE for each. */
   struct held_row *held[TABLE_COUNT];
};

/* Returns what follows the text's terminator, or NULL if it has none before `end`. */
const char *ingest_skip_text(const char *text, const char *end);

static inline bool
ingest_times_are_sound(const struct ingest *ingest, uint64_t start, uint64_t end)
{
   return ingest->origin <= start && start <= end && end <= INT64_MAX;
}

/* `messages` is the caller's own copy, aligned to 8. Stops at a message whose size is damaged. */
void ingest_messages(struct ingest *ingest, struct ingest_stream *stream, const char *messages,
                     size_t size);

/* Writes the rows that are held. */
void ingest_flush(struct ingest *ingest, struct ingest_stream *stream);

void ingest_finish_stream(struct ingest *ingest, struct ingest_stream *stream);

#endif
