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
   uint64_t origin;                     /* the time that is 0 in the recording */
   uint32_t tally_columns[MAX_TALLIES]; /* 1 more than the writer's index, or 0 */
   uint64_t num_frames;
   uint64_t num_events[EVENT_TABLE_COUNT];
   bool lacks_gpu_counts; /* a context ended before they were read */
   uint64_t num_damaged;  /* messages */
   struct known_track tracks[1024];
};

struct stream_column {
   int index; /* the writer's, or -1 */
   enum value_format format;
   bool adds_up;
};

/* What one stream has said so far. It starts as zeroes, but for the first two. */
struct ingest_stream {
   uint32_t process;
   int32_t pid;
   bool has_ended;
   uint64_t died_at; /* when its process was first seen to be gone, or 0 */
   uint32_t window;  /* 0 until it is described */
   ARRAY(struct stream_column) columns;
   int64_t own_track;
   ARRAY(uint32_t) labels; /* the recording's id for each of the stream's, or 0 */
   ARRAY(char) source;     /* the pieces of a program's that have come */

   struct held_rows *held; /* NULL until it has a frame or a pass */

   /* In shared memory, where the program goes on changing it. NULL if the stream has none. */
   const struct live_record *live;
};

/* Returns what follows the text's terminator, or NULL if it has none before `end`. */
const char *ingest_skip_text(const char *text, const char *end);

static inline bool
ingest_times_are_sound(const struct ingest *ingest, uint64_t start, uint64_t end)
{
   return ingest->origin <= start && start <= end && end <= INT64_MAX;
}

/* Reads up to a chunk of shared memory. Stops at a message whose size is damaged. */
void ingest_messages(struct ingest *ingest, struct ingest_stream *stream, const char *shared,
                     size_t size);

/* Its writer is done with the chunk that has been read, which may hold its live record. */
void ingest_finish_chunk(struct ingest *ingest, struct ingest_stream *stream);

/* Writes the rows that wait for late values. */
void ingest_flush(struct ingest *ingest, struct ingest_stream *stream);

void ingest_finish_stream(struct ingest *ingest, struct ingest_stream *stream);

#endif
