/* SPDX-License-Identifier: MIT */

/* Tasks. A program makes them by the million, so the usual way through is inline. */
#ifndef INJECT_ITT_TASKS_H
#define INJECT_ITT_TASKS_H

#include "inject/capture/spans.h"
#include "inject/itt/flows.h"
#include "inject/itt/spans.h"

/* The task is named after `function`, or `name` if that is NULL. */
static inline __attribute__((always_inline)) void
itt_task_begin(struct itt_domain *domain, struct itt_moment moment, const struct itt_id *id,
               const struct itt_id *parent, struct itt_string *name, const void *function)
{
   struct itt_thread *thread = itt_nesting_thread();

   if (!thread)
      return;

   const struct itt_domain *ours = itt_our_domain(domain);
   struct itt_span *span = itt_push(thread, ITT_TASK, ours);
   if (!span)
      return;

   span->label =
      function && itt_sink ? itt_function_label(ours, function) : itt_task_label(ours, name);
   span->nested_time = thread->nested_time;
   span->start = itt_time(thread, moment);
   if (unlikely(!itt_id_is_none(id) || !itt_id_is_none(parent))) {
      span->id = *id;
      itt_id_begins(thread, span, parent);
   }
}

static inline __attribute__((always_inline)) void
itt_task_end(struct itt_domain *domain, struct itt_moment moment)
{
   struct itt_thread *thread = itt_nested_thread();
   const struct itt_span *span = thread ? itt_pop(thread, ITT_TASK, itt_our_domain(domain)) : NULL;

   if (!span)
      return;

   uint64_t end = itt_time(thread, moment);
   bool is_plain = span->is_measured && !span->arguments && span->start <= end && end <= INT64_MAX;
   if (!likely(is_plain && spans_try_plain(span->label, span->start, end)) &&
       !itt_finish(span, end, NULL))
      return;

   /* The tasks inside it have been counted as they ended. */
   uint64_t duration = end - span->start, inside = thread->nested_time - span->nested_time;
   uint64_t own = duration - MIN2(inside, duration);
   thread->nested_time += own;
   itt_tally(thread, ITT_QUERY_ITT_TASK_TIME, own);
   itt_tally(thread, ITT_QUERY_ITT_TASKS, 1);
}

/* Overlapped tasks and regions. */
void itt_begin_by_id(enum itt_kind kind, struct itt_domain *domain, struct itt_moment moment,
                     const struct itt_id *id, const struct itt_id *parent, struct itt_string *name);
void itt_end_by_id(enum itt_kind kind, struct itt_domain *domain, struct itt_moment moment,
                   const struct itt_id *id);

#endif
