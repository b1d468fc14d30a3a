/* SPDX-License-Identifier: MIT */
#include "inject/itt/thread.h"

#include <unistd.h>

#include "inject/capture/session.h"
#include "inject/itt/arguments.h"
#include "inject/itt/boundaries.h"

FAST_THREAD_LOCAL struct itt_thread *itt_current;
const struct glperfmon_span_sink *itt_sink;

/* A span that never ends has no duration to record. */
static void
finish_thread(void *block)
{
   struct itt_thread *thread = block;

   itt_boundaries_finish(thread);
   while (thread->depth)
      itt_arguments_release(thread->nest[--thread->depth].arguments);
   thread->num_too_deep = thread->num_waits = 0;
   thread->modes = (struct itt_modes){0};
   itt_current = NULL;
}

void
itt_threads_init(void)
{
   itt_totals.threads.size = sizeof(struct itt_thread);
   itt_totals.threads.finish = finish_thread;
}

struct itt_thread *
itt_thread_create(void)
{
   struct itt_thread *thread = per_thread_take(&itt_totals.threads);

   if (thread) {
      thread->tid = gettid();
      itt_current = thread;
      per_thread_keep(&thread->tallies.block);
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
      thread->nest[i].is_measured = false;
}

void
itt_drop(void)
{
   if (itt_sink)
      session_get()->num_dropped++;
}
