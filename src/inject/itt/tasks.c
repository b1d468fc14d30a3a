/* SPDX-License-Identifier: MIT */
#include "inject/itt/tasks.h"

void
itt_begin_by_id(enum itt_kind kind, struct itt_domain *domain, struct itt_moment moment,
                const struct itt_id *id, const struct itt_id *parent, struct itt_string *name)
{
   struct itt_thread *thread = itt_measured_thread();

   if (!thread)
      return;

   const struct itt_domain *ours = itt_our_domain(domain);
   struct itt_span span = {.scope = ours, .kind = kind, .id = *id};
   span.label =
      kind == ITT_TASK ? itt_task_label(ours, name) : itt_label(kind, ours->name, itt_text(name));
   span.start = itt_time(thread, moment);
   if (itt_open(thread, &span))
      itt_id_begins(thread, &span, parent);
}

void
itt_end_by_id(enum itt_kind kind, struct itt_domain *domain, struct itt_moment moment,
              const struct itt_id *id)
{
   struct itt_span span = {.scope = itt_our_domain(domain), .kind = kind, .id = *id};
   uint64_t end = itt_close(&itt_open_spans, &span, moment);

   if (end && kind == ITT_TASK) {
      itt_tally(itt_current, ITT_QUERY_ITT_TASK_TIME, end - span.start);
      itt_tally(itt_current, ITT_QUERY_ITT_TASKS, 1);
   }
}
