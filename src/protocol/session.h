/* SPDX-License-Identifier: MIT */

/* The memory that the command shares with the processes under it: this header, then a pool of
 * chunks. It is a memfd, which they get as protocol/entrance.h says.
 *
 * Either side may die or be scribbled on at any moment, so neither waits for the other, and the
 * command trusts nothing that it reads here.
 */
#ifndef PROTOCOL_SESSION_H
#define PROTOCOL_SESSION_H

#include <pthread.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "util/pattern.h"

/* Only the chunks in use take memory. */
#define MAX_CHUNKS 8192
#define CHUNK_SIZE 32768

enum frame_boundary {
   FRAME_ON_SWAP,
   FRAME_ON_FINISH,
   FRAME_ON_FLUSH,
   FRAME_ON_READ_PIXELS,
   FRAME_ON_ITT,
   FRAME_ON_TERMINATOR,
   FRAME_BOUNDARY_COUNT,
};

enum stack_mode {
   STACKS_OFF,
   STACKS_LATE,   /* of late frames and slow GL calls, and a few of all frames */
   STACKS_ALWAYS, /* of every frame as if it were late */
};

enum probe_mode {
   PROBES_RARE,
   PROBES_ALWAYS,
   PROBES_OFF,
};

/* What the command wants recorded. */
struct request {
   alignas(8) uint64_t start_time; /* on CLOCK_MONOTONIC, as all times are */
   alignas(8) uint64_t stop_time;
   uint32_t frame_on;
   uint32_t stacks;
   uint32_t probes;
   uint32_t has_own_counters;        /* or else the default ones */
   char patterns[MAX_PATTERNS_SIZE]; /* each terminated, and an empty one after the last */
};

/* One piece of a stream, with one writer. */
struct chunk {
   _Atomic uint32_t stream; /* set last, when the rest is; 0 while the chunk is free */
   uint32_t sequence;       /* in its stream */
   uint32_t process;        /* a number of ours, since exec keeps a pid */
   int32_t pid;             /* as the command sees it, or 0 if that is not known */
   _Atomic uint32_t used;   /* bytes of whole records */
   _Atomic uint32_t closed; /* `used` will not grow */
   alignas(32) char records[CHUNK_SIZE - 32];
};

struct session {
   _Atomic uint32_t num_contexts;   /* that have been current, in all processes */
   _Atomic uint32_t num_collectors; /* that have been reached, likewise */
   _Atomic uint32_t last_context_id;
   _Atomic uint32_t last_window_id;
   _Atomic uint32_t num_boundary_calls[FRAME_BOUNDARY_COUNT]; /* a context's first few of each */
   _Atomic uint32_t num_processes;
   _Atomic uint32_t num_streams;
   _Atomic uint32_t num_freed_chunks;
   _Atomic uint32_t num_ready_chunks; /* the first ones, whose pages the command has allocated */
   _Atomic uint32_t stopped;          /* nobody reads any more */
   _Atomic uint64_t num_dropped;      /* records */

   /* A robust mutex that the command holds. The kernel marks its first word when the command dies,
    * so a process can tell without a system call. The room suits every architecture. */
   union {
      pthread_mutex_t mutex;
      _Atomic uint32_t word;
      alignas(8) char room[64];
   } command_life;

   struct request request;

   /* A bit for each chunk. A writer sets it, and the command clears it. */
   _Atomic uint64_t claimed[MAX_CHUNKS / 64];
   alignas(4096) struct chunk chunks[];
};

static inline size_t
session_size(uint32_t num_chunks)
{
   return sizeof(struct session) + num_chunks * sizeof(struct chunk);
}

#endif
