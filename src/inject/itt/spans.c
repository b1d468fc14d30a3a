/* SPDX-License-Identifier: MIT */
#include "inject/itt/spans.h"

#include <string.h>

#include "inject/itt/arguments.h"

struct itt_span *
itt_pop_from_within(struct itt_thread *thread, enum itt_kind kind, const void *scope)
{
   if (thread->num_too_deep) {
      thread->num_too_deep--;
      return NULL;
   }

   for (struct itt_span *end = &thread->stack[thread->depth], *span = end;
        span-- > thread->stack;) {
      if (span->kind == kind && span->scope == scope) {
         struct itt_span found = *span;

         memmove(span, span + 1, (end - span - 1) * sizeof(*span));
         thread->stack[--thread->depth] = found;
         return end - 1;
      }
   }
   return NULL;
}

bool
itt_finish(const struct itt_span *span, uint64_t end, const int64_t *value)
{
   bool is_possible = span->start <= end && end <= INT64_MAX;

   if (span->is_measured && !is_possible) {
      itt_drop();
   } else if (span->is_measured && itt_sink) {
      itt_sink->span(&(struct glperfmon_span){
         .label = span->label,
         .track = span->track == itt_current->tid ? 0 : span->track,
         .start = span->start,
         .end = end,
         .value = value ? *value : 0,
         .has_value = value,
         .num_arguments = span->arguments ? span->arguments->count : 0,
         .arguments = span->arguments ? span->arguments->items : NULL,
      });
   }
   itt_arguments_release(span->arguments);
   return span->is_measured && is_possible;
}

void
itt_nest_begin(enum itt_kind kind, const void *scope, uint32_t label)
{
   struct itt_thread *thread = itt_sink ? itt_nesting_thread() : NULL;
   struct itt_span *span = thread ? itt_push(thread, kind, scope) : NULL;

   if (span) {
      span->label = label;
      span->start = itt_time(thread, ITT_NOW);
   }
}

void
itt_nest_end(enum itt_kind kind, const void *scope, const int64_t *value)
{
   struct itt_thread *thread = itt_sink ? itt_nested_thread() : NULL;
   const struct itt_span *span = thread ? itt_pop(thread, kind, scope) : NULL;

   if (span)
      itt_finish(span, itt_time(thread, ITT_NOW), value);
}

bool
itt_open(struct itt_thread *thread, struct itt_span *span)
{
   span->track = thread->tid;
   span->is_measured = true;

   enum itt_put_result result = itt_table_put(&itt_open_spans, span, ITT_PUT_IF_NEW);
   if (result == ITT_PUT_LOST_ONE)
      itt_drop();
   return result != ITT_PUT_WAS_THERE;
}

uint64_t
itt_close(struct itt_table *table, struct itt_span *span, struct itt_moment moment)
{
   struct itt_thread *thread = itt_table_take(table, span) ? itt_thread() : NULL;
   uint64_t end = thread ? itt_time(thread, moment) : 0;

   return thread && itt_finish(span, end, NULL) ? end : 0;
}

void
itt_instant(uint32_t label, uint64_t time, const char *key, const char *text)
{
   const struct glperfmon_argument argument = {key, GLPERFMON_ARGUMENT_TEXT, .text = text};

   itt_sink->instant(&(struct glperfmon_span){
      .label = label, .start = time, .num_arguments = text != NULL, .arguments = &argument});
}
