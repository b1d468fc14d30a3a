/* SPDX-License-Identifier: MIT */
#include "inject/itt/thread.h"

#include <unistd.h>

#include "inject/capture/session.h"
#include "inject/itt/arguments.h"
#include "inject/itt/boundaries.h"

FAST_THREAD_LOCAL struct itt_thread *itt_current;
const struct glperfmon_span_sink *itt_sink;
atomic_bool itt_is_paused;

/* A span that never ends has no duration to record. */
static void
finish_thread(void *block)
{
   struct itt_thread *thread = block;

   itt_boundaries_finish(thread);
   while (thread->depth)
      itt_arguments_release(thread->stack[--thread->depth].arguments);
   thread->num_too_deep = thread->num_waits = 0;
   thread->modes = (struct itt_modes){0};
   itt_current = NULL;
}

static struct per_thread_pool threads = {sizeof(struct itt_thread), finish_thread};

uint64_t
itt_total(unsigned query)
{
   uint64_t total = 0;

   for (struct per_thread *block = threads.first; block; block = block->next)
      total += ((struct itt_thread *)block)->counts[query];
   return total;
}

struct itt_thread *
itt_thread_create(void)
{
   struct itt_thread *thread = per_thread_take(&threads);

   if (thread) {
      thread->tid = gettid();
      itt_current = thread;
      per_thread_keep(&thread->block);
   }
   return thread;
}

void
itt_thread_forked(void)
{
   struct itt_thread *thread = itt_current;

   if (!thread)
      return;

   thread->tid = gettid();
   thread->num_waits = 0;
   for (unsigned i = 0; i < thread->depth; i++)
      thread->stack[i].is_measured = false;
}

void
itt_drop(void)
{
   if (itt_sink)
      session_get()->num_dropped++;
}
