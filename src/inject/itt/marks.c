/* SPDX-License-Identifier: MIT */
#include "inject/itt/marks.h"

#include "inject/itt/flows.h"
#include "inject/itt/spans.h"

void
itt_marker(struct itt_domain *domain, struct itt_moment moment, const struct itt_id *id,
           struct itt_string *name, enum itt_scope scope)
{
   static const char *const scopes[] = {NULL, "global", "process", "thread", "task"};
   struct itt_thread *thread = itt_recorded_thread();

   itt_count(ITT_QUERY_ITT_MARKERS, 1);
   if (!thread)
      return;

   const struct itt_domain *ours = itt_our_domain(domain);
   const struct itt_span marker = {.scope = ours, .id = *id, .start = itt_time(thread, moment)};
   itt_instant(itt_label(ITT_MARKER, ours->name, itt_text(name)), marker.start, "scope",
               scope < ARRAY_SIZE(scopes) ? scopes[scope] : NULL);
   itt_id_begins(thread, &marker, &ITT_NO_ID);
}

static void
begin(struct itt_thread *thread, struct itt_span *span, uint32_t label)
{
   span->label = label;
   span->track = thread->tid;
   span->is_measured = true;
   span->start = itt_time(thread, ITT_NOW);
}

void
itt_task_group(struct itt_domain *domain, const struct itt_id *id, const struct itt_id *parent,
               struct itt_string *name)
{
   struct itt_thread *thread = itt_recorded_thread();

   if (!thread)
      return;

   const struct itt_domain *ours = itt_our_domain(domain);
   struct itt_span group = {.scope = ours, .kind = ITT_TASK_GROUP, .id = *id};
   begin(thread, &group, itt_label(ITT_TASK_GROUP, ours->name, itt_text(name)));
   if (itt_table_put(&itt_places, &group, ITT_PUT_IF_NEW) != ITT_PUT_WAS_THERE) {
      itt_instant(group.label, group.start, NULL, NULL);
      itt_id_begins(thread, &group, parent);
   }
}

static struct itt_span
key_of_mark(const struct itt_thread *thread, enum itt_kind kind, int handle, enum itt_scope scope)
{
   return (struct itt_span){.kind = kind,
                            .id = {{handle, scope == ITT_SCOPE_THREAD ? thread->tid : 0}}};
}

int
itt_mark_on(enum itt_kind kind, int handle, enum itt_scope scope, const char *parameter)
{
   struct itt_thread *thread = itt_recorded_thread();

   if (!itt_is_label(kind, handle))
      return -1;

   if (thread) {
      struct itt_span mark = key_of_mark(thread, kind, handle, scope);

      begin(thread, &mark, handle);
      itt_table_put(&itt_places, &mark, ITT_PUT_INSTEAD);
      itt_instant(mark.label, mark.start, "parameter", parameter);
   }
   return 0;
}

int
itt_mark_off(enum itt_kind kind, int handle, enum itt_scope scope)
{
   struct itt_thread *thread = itt_sink ? itt_thread() : NULL;

   if (!itt_is_label(kind, handle))
      return -1;

   if (thread) {
      struct itt_span mark = key_of_mark(thread, kind, handle, scope);

      itt_close(&itt_places, &mark, ITT_NOW);
   }
   return 0;
}
