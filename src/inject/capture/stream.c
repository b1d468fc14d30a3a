/* SPDX-License-Identifier: MIT */
#include "inject/capture/stream.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "util/seccomp.h"
#include "util/text.h"

#define CHUNKS_PER_MAPPING 16

/* The lowest free one, so that a few warm chunks serve while the command keeps up. */
static struct chunk *
claim_chunk(struct session *session)
{
   uint32_t num_chunks = session_num_chunks();

   for (uint32_t word = 0; word * 64 < num_chunks; word++) {
      for (uint64_t taken = session->claimed[word]; ~taken;) {
         uint32_t bit = __builtin_ctzll(~taken);

         if (word * 64 + bit >= num_chunks)
            break;
         if (atomic_compare_exchange_weak(&session->claimed[word], &taken,
                                          taken | UINT64_C(1) << bit))
            return &session->chunks[word * 64 + bit];
      }
   }
   return NULL;
}

/* Mapping many pages in one call costs a fraction of a fault for each. */
static void
map_ahead(struct session *session, const struct chunk *chunk)
{
   static atomic_uint num_mapped, mapped_in_process;
   uint32_t index = chunk - session->chunks;
   int saved_errno = errno;

   if (atomic_exchange(&mapped_in_process, session_process) != session_process)
      num_mapped = 0;
   if (index < num_mapped)
      return;

   uint32_t num_ready = MIN2(session->num_ready_chunks, session_num_chunks());
   uint32_t end = MAX2(index + 1, MIN2(index + CHUNKS_PER_MAPPING, num_ready));
   num_mapped = end;
   if (end > index + 1 && !seccomp_is_confined())
      madvise((void *)chunk, (end - index) * sizeof(*chunk), MADV_POPULATE_READ);
   errno = saved_errno;
}

bool
stream_take_chunk(struct stream *stream)
{
   struct session *session = session_get();
   uint32_t num_freed = session->num_freed_chunks;

   /* Searching a full pool again is no use until the command has freed something. */
   bool may_find = stream_is_open(stream) && !session_has_stopped(session) &&
                   !(stream->found_pool_full && stream->num_freed_then == num_freed);
   struct chunk *chunk = may_find ? claim_chunk(session) : NULL;

   stream->found_pool_full = !chunk;
   stream->num_freed_then = num_freed;
   if (!chunk) {
      session->num_dropped++;
      return false;
   }

   if (stream->chunk) {
      stream->chunk->closed = true;
      map_ahead(session, chunk);
   }
   chunk->sequence = stream->sequence++;
   chunk->process = stream->process;
   chunk->pid = session_pid();
   chunk->used = stream->used = 0;
   chunk->closed = false;
   chunk->stream = stream->number;
   stream->chunk = chunk;
   return true;
}

bool
stream_open(struct stream *stream)
{
   const char *name = program_invocation_short_name;

   *stream = (struct stream){.number = ++session_get()->num_streams, .process = session_process};
   if (stream_take_chunk(stream))
      return stream_describe(stream, MESSAGE_PROCESS, &(struct description){0}, &name, 1);

   *stream = (struct stream){0};
   return false;
}

void
stream_close(struct stream *stream)
{
   if (!stream_is_open(stream))
      return;

   struct message *end = stream_reserve(stream, sizeof(*end));
   if (end)
      stream_commit(stream, MESSAGE_END, end + 1);
   stream->chunk->closed = true;
   *stream = (struct stream){0};
}

bool
stream_describe(struct stream *stream, enum message_type type, const struct description *fields,
                const char *const *strings, unsigned num_strings)
{
   struct description *message =
      stream_reserve(stream, sizeof(*message) + num_strings * (MAX_STRING_LENGTH + 1));

   if (!message)
      return false;

   *message = *fields;
   char *out = message->strings;
   for (unsigned i = 0; i < num_strings; i++)
      out = text_append(out, strings[i], MAX_STRING_LENGTH);
   stream_commit(stream, type, out);
   return true;
}

int32_t
stream_describe_thread(struct stream *stream)
{
   struct description fields = {.id = gettid()};
   char name[16] = "";

   if (!seccomp_is_confined())
      prctl(PR_GET_NAME, name);
   stream_describe(stream, MESSAGE_THREAD, &fields, &(const char *){name}, 1);
   return fields.id;
}
