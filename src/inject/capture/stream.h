/* SPDX-License-Identifier: MIT */

/* A sequence of messages to the command, with one writer at a time. It never locks or waits: with
 * no free chunk, a message is dropped and counted. All zeroes is a new stream. */
#ifndef INJECT_CAPTURE_STREAM_H
#define INJECT_CAPTURE_STREAM_H

#include "inject/capture/session.h"
#include "protocol/messages.h"
#include "util/macros.h"

struct stream {
   struct chunk *chunk;
   uint32_t used; /* our own copy, which nobody else can damage */
   uint32_t number;
   uint32_t sequence;
   uint32_t process;
   bool found_pool_full;
   uint32_t num_freed_then;
};

/* False for a new stream, and for one inherited over a fork, which the parent goes on writing. */
static inline bool
stream_is_open(const struct stream *stream)
{
   return stream->process == session_process;
}

/* Starts afresh. The reader of the new stream knows nothing that the old one was told. */
bool stream_open(struct stream *stream);
void stream_close(struct stream *stream);

COLD bool stream_take_chunk(struct stream *stream);

static inline bool
stream_has_room(const struct stream *stream, size_t size)
{
   return stream_is_open(stream) && stream->used + size <= sizeof(stream->chunk->records);
}

/* Where the next message goes, if there is room. */
static inline void *
stream_next(const struct stream *stream)
{
   return &stream->chunk->records[stream->used];
}

/* Room for a message of up to `size` bytes, or NULL. */
static inline void *
stream_reserve(struct stream *stream, size_t size)
{
   return likely(stream_has_room(stream, size)) || stream_take_chunk(stream) ? stream_next(stream)
                                                                             : NULL;
}

/* Publishes the message that was reserved, which has come to end at `end`. */
static inline void
stream_commit(struct stream *stream, enum message_type type, const void *end)
{
   char *start = stream_next(stream);
   uint16_t size = ((const char *)end - start + 7) & ~7;

   *(struct message *)start = (struct message){type, size};
   stream->used += size;
   atomic_store_explicit(&stream->chunk->used, stream->used, memory_order_release);
}

/* Writes a struct description. A NULL string is an empty one, and a long one is cut. */
bool stream_describe(struct stream *stream, enum message_type type,
                     const struct description *fields, const char *const *strings,
                     unsigned num_strings);

/* Tells the command the calling thread's name, and returns its id. */
int32_t stream_describe_thread(struct stream *stream);

#endif
