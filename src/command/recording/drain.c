/* SPDX-License-Identifier: MIT */
#include "command/recording/drain.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "command/support/fail.h"
#include "util/clock.h"
#include "util/hash.h"

/* A backlog is committed in pieces, so that little is lost if we are killed. */
#define CHUNKS_PER_COMMIT 128

/* 64 MiB: a burst of over two million tasks. */
#define CHUNKS_IN_RESERVE 2048
#define CHUNKS_PER_WORD 64

#define ROUNDS_PER_CENSUS 16

struct drained_stream {
   uint32_t number;
   uint32_t sequence; /* of the chunk that is being read */
   uint32_t offset;   /* in it */
   bool writer_is_dead;
   struct ingest_stream state;
   UT_hash_handle hh;
};

struct piece {
   uint32_t stream;
   uint32_t sequence;
   uint32_t index;
};

static int
compare_pieces(const void *left, const void *right)
{
   const struct piece *a = left, *b = right;

   return a->stream != b->stream ? COMPARE(a->stream, b->stream)
                                 : COMPARE(a->sequence, b->sequence);
}

static uint32_t
list_pieces(const struct drain *drain, struct piece *pieces)
{
   uint32_t count = 0;

   for (uint32_t word = 0; word * 64 < drain->num_chunks; word++) {
      for (uint64_t bits = drain->session->claimed[word]; bits; bits &= bits - 1) {
         uint32_t index = word * 64 + __builtin_ctzll(bits);
         uint32_t stream = index < drain->num_chunks ? drain->session->chunks[index].stream : 0;

         if (stream)
            pieces[count++] = (struct piece){stream, drain->session->chunks[index].sequence, index};
      }
   }
   qsort(pieces, count, sizeof(*pieces), compare_pieces);
   return count;
}

/* NULL for a stream whose first chunk we have not seen. */
static struct drained_stream *
find_stream(struct drain *drain, const struct piece *piece)
{
   const struct chunk *chunk = &drain->session->chunks[piece->index];
   struct drained_stream *stream;

   HASH_FIND(hh, drain->streams, &piece->stream, sizeof(piece->stream), stream);
   if (stream || piece->sequence != 0)
      return stream;

   stream = must_allocate(calloc(1, sizeof(*stream)));
   stream->number = piece->stream;
   stream->state = (struct ingest_stream){chunk->process, chunk->pid};
   HASH_ADD(hh, drain->streams, number, sizeof(stream->number), stream);
   must_succeed(hash_added(stream));
   drain->on_stream(drain->data, stream->state.pid);
   return stream;
}

static void
read_chunk(struct drain *drain, struct drained_stream *stream, uint32_t index)
{
   struct chunk *chunk = &drain->session->chunks[index];
   bool is_done = chunk->closed || stream->writer_is_dead;
   uint32_t used = chunk->used;

   if (used > stream->offset && used <= sizeof(chunk->records)) {
      ingest_messages(&drain->ingest, &stream->state, chunk->records + stream->offset,
                      used - stream->offset);
      stream->offset = used;
   }
   if (!is_done)
      return;

   ingest_finish_chunk(&drain->ingest, &stream->state);
   chunk->stream = 0;
   drain->session->claimed[index / 64] &= ~(UINT64_C(1) << index % 64);
   drain->session->num_freed_chunks++;
   stream->sequence++;
   stream->offset = 0;
}

static void
destroy_stream(struct drain *drain, struct drained_stream *stream)
{
   HASH_DEL(drain->streams, stream);
   ingest_finish_stream(&drain->ingest, &stream->state);
   free(stream);
}

/* Allocating a page costs as much as a hundred spans, so the program should not have to. */
static void
keep_reserve(struct drain *drain)
{
   struct session *session = drain->session;
   uint32_t num_words = ARRAY_SIZE(session->claimed);

   if (!session->num_collectors)
      return;
   while (num_words && !session->claimed[num_words - 1])
      num_words--;

   uint32_t wanted = MIN2(num_words * CHUNKS_PER_WORD + CHUNKS_IN_RESERVE, drain->num_chunks);
   while (drain->num_ready_chunks < wanted) {
      uint32_t step = MIN2(wanted - drain->num_ready_chunks, CHUNKS_PER_WORD);

      madvise(&session->chunks[drain->num_ready_chunks], step * sizeof(struct chunk),
              MADV_POPULATE_WRITE);
      session->num_ready_chunks = drain->num_ready_chunks += step;
   }
}

static void
commit(struct drain *drain)
{
   for (struct drained_stream *stream = drain->streams; stream; stream = stream->hh.next)
      ingest_flush(&drain->ingest, &stream->state);
   writer_commit(drain->ingest.writer);
   keep_reserve(drain);
}

/* A process that has died leaves its last chunks open. */
static void
take_census(struct drain *drain)
{
   for (struct drained_stream *stream = drain->streams; stream; stream = stream->hh.next)
      stream->writer_is_dead =
         stream->state.pid > 0 && kill(stream->state.pid, 0) != 0 && errno == ESRCH;
}

/* Unlike kill(), this also tells of a process whose parent has not waited for it yet. */
static bool
has_died(pid_t pid)
{
   struct pollfd process = {(int)syscall(SYS_pidfd_open, pid, 0), POLLIN};

   if (process.fd < 0)
      return errno == ESRCH;

   bool is_dead = poll(&process, 1, 0) > 0;
   close(process.fd);
   return is_dead;
}

static bool
is_of_window(const struct drained_stream *stream)
{
   return stream->state.live && !stream->state.live->context;
}

/* A window's last frame ends with its process. Noticing that late would make it look frozen. */
static void
note_deaths(struct drain *drain)
{
   for (struct drained_stream *stream = drain->streams; stream; stream = stream->hh.next) {
      if (is_of_window(stream) && !stream->state.died_at && has_died(stream->state.pid))
         stream->state.died_at = clock_now_ns();
   }
}

void
drain_visit_windows(const struct drain *drain,
                    void (*visit)(void *data, const struct ingest_stream *stream), void *data)
{
   for (const struct drained_stream *stream = drain->streams; stream; stream = stream->hh.next) {
      if (is_of_window(stream))
         visit(data, &stream->state);
   }
}

bool
drain_round(struct drain *drain)
{
   static struct piece pieces[MAX_CHUNKS];
   struct drained_stream *stream, *next;

   if (++drain->num_rounds % ROUNDS_PER_CENSUS == 0)
      take_census(drain);
   note_deaths(drain);
   keep_reserve(drain);

   uint32_t count = list_pieces(drain, pieces);
   for (uint32_t i = 0; i < count; i++) {
      /* A chunk that was claimed behind our scan makes its successors wait for the next round. */
      stream = find_stream(drain, &pieces[i]);
      if (stream && stream->sequence == pieces[i].sequence)
         read_chunk(drain, stream, pieces[i].index);
      if (i % CHUNKS_PER_COMMIT == CHUNKS_PER_COMMIT - 1) {
         commit(drain);
         drain->between_commits(drain->data);
      }
   }

   HASH_ITER (hh, drain->streams, stream, next) {
      if (stream->writer_is_dead || (stream->state.has_ended && stream->offset == 0))
         destroy_stream(drain, stream);
   }
   commit(drain);
   return count > HASH_COUNT(drain->streams) + CHUNKS_PER_COMMIT;
}

void
drain_finish(struct drain *drain)
{
   while (drain->streams)
      destroy_stream(drain, drain->streams);
   writer_commit(drain->ingest.writer);
}
