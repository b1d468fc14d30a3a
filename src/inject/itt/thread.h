/* SPDX-License-Identifier: MIT */

/* What the collector keeps for a thread. The program's allocator may be the caller of any ITT
 * function but those for frames, so nothing else calls malloc(). */
#ifndef INJECT_ITT_THREAD_H
#define INJECT_ITT_THREAD_H

#include "backends/itt/collector.h"
#include "core/catalog.h"
#include "inject/itt/names.h"
#include "util/fast_clock.h"
#include "util/per_thread.h"

#define ITT_MAX_DEPTH 256
#define ITT_MAX_WAITS 16

/* A span that has begun. The call that ends it finds it by `kind`, `scope` and `id`. */
struct itt_span {
   const void *scope; /* our domain, or a handle */
   union {
      struct {
         uint64_t start;
         uint64_t nested_time; /* the thread's `nested_time` at the start */
      };
      struct itt_id other_id; /* of a relation */
   };
   struct itt_arguments *arguments;
   uint32_t label;
   uint8_t kind;
   bool is_measured; /* otherwise it is kept only to pair with its end */
   int32_t track;
   struct itt_id id;
};

struct itt_thread {
   struct per_thread block;
   _Atomic uint64_t
      counts[ITT_NUM_QUERIES]; /* kept when the thread ends, and added to by the next */
   struct fast_clock clock;
   unsigned depth, num_too_deep;
   uint64_t nested_time; /* a running total of the time in nested tasks that have ended */
   int32_t tid;

   struct itt_modes {
      bool is_ignored;
      unsigned model_disabled; /* pushes */
      int state;
      int of_objects[ITT_NUM_OBJECT_PROPERTIES + 1];
   } modes;

   /* For frames with no GL context. */
   struct catalog catalog;
   struct capture *capture;

   unsigned num_waits;
   struct itt_wait {
      const void *object;
      uint64_t start;
   } waits[ITT_MAX_WAITS];

   struct itt_span stack[ITT_MAX_DEPTH];
};

/* NULL until the thread needs one. */
extern FAST_THREAD_LOCAL struct itt_thread *itt_current;

/* NULL unless the command is recording. */
extern const struct glperfmon_span_sink *itt_sink;

/* Set while the program has paused collection. */
extern atomic_bool itt_is_paused;

/* The sum over all threads of an ITT_QUERY_ count. */
uint64_t itt_total(unsigned query);

COLD struct itt_thread *itt_thread_create(void);

/* For a forked child: the spans that were open are the parent's to record. */
void itt_thread_forked(void);

/* Counts something that is lost to a limit. */
COLD void itt_drop(void);

/* NULL without memory. */
static inline struct itt_thread *
itt_thread(void)
{
   return likely(itt_current) ? itt_current : itt_thread_create();
}

static inline bool
itt_is_measuring(void)
{
   return (itt_sink || itt_backend_is_counting()) && !itt_is_paused;
}

/* NULL if nobody wants to know what the calling thread does now. */
static inline struct itt_thread *
itt_measured_thread(void)
{
   struct itt_thread *thread = itt_is_measuring() ? itt_thread() : NULL;

   return thread && !thread->modes.is_ignored ? thread : NULL;
}

/* The same for what only a recording shows. */
static inline struct itt_thread *
itt_recorded_thread(void)
{
   return itt_sink ? itt_measured_thread() : NULL;
}

/* Only the thread itself writes its counts, so this needs no locked instruction. */
static inline void
itt_tally(struct itt_thread *thread, unsigned query, uint64_t amount)
{
   _Atomic uint64_t *count = &thread->counts[query];

   atomic_store_explicit(count, atomic_load_explicit(count, memory_order_relaxed) + amount,
                         memory_order_relaxed);
}

static inline void
itt_count(unsigned query, uint64_t amount)
{
   struct itt_thread *thread = itt_measured_thread();

   if (thread)
      itt_tally(thread, query, amount);
}

#endif
