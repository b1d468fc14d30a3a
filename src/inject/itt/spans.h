/* SPDX-License-Identifier: MIT */

/* How spans begin and end. Those that nest live on their thread's stack, and the rest in tables. */
#ifndef INJECT_ITT_SPANS_H
#define INJECT_ITT_SPANS_H

#include "inject/itt/clocks.h"
#include "inject/itt/table.h"

/* The calling thread, if a span that begins now must be pushed on its stack. Inside a measured span
 * all are pushed, so that ends still pair with begins if measuring starts or stops between them. */
static inline struct itt_thread *
itt_nesting_thread(void)
{
   struct itt_thread *thread = itt_current;

   return thread && thread->depth ? thread : itt_measured_thread();
}

/* The caller fills in the label and the start, if the result is not NULL. */
static inline struct itt_span *
itt_push(struct itt_thread *thread, enum itt_kind kind, const void *scope)
{
   if (unlikely(thread->depth == ITT_MAX_DEPTH)) {
      thread->num_too_deep++;
      itt_drop();
      return NULL;
   }

   struct itt_span *span = &thread->stack[thread->depth++];
   span->scope = scope;
   span->kind = kind;
   span->arguments = NULL;
   span->track = 0;
   span->id = ITT_NO_ID;
   span->is_measured = itt_is_measuring() && !thread->modes.is_ignored;
   return likely(span->is_measured) ? span : NULL;
}

struct itt_span *itt_pop_from_within(struct itt_thread *thread, enum itt_kind kind,
                                     const void *scope);

/* The innermost span of this kind and scope, which lasts until the next push, or NULL. */
static inline struct itt_span *
itt_pop(struct itt_thread *thread, enum itt_kind kind, const void *scope)
{
   struct itt_span *top = &thread->stack[thread->depth - 1];

   if (unlikely(thread->num_too_deep || top->scope != scope || top->kind != kind))
      return itt_pop_from_within(thread, kind, scope);

   thread->depth--;
   return top;
}

/* The calling thread, if it has an open span on its stack. */
static inline struct itt_thread *
itt_nested_thread(void)
{
   struct itt_thread *thread = itt_current;

   return thread && thread->depth ? thread : NULL;
}

/* Records the span and releases its arguments. Returns false if it has no duration to count.
 * `value` may be NULL. */
bool itt_finish(const struct itt_span *span, uint64_t end, const int64_t *value);

/* A span on the thread's stack that is recorded, but feeds no counter. */
void itt_nest_begin(enum itt_kind kind, const void *scope, uint32_t label);
void itt_nest_end(enum itt_kind kind, const void *scope, const int64_t *value);

/* A span that any thread may end. A second begin with the same key is ignored. The first returns
 * whether `span`, which has its key, label and start, is new. The second takes one with only its
 * key, fills it in, and returns its end, or 0 if there is none to count. */
bool itt_open(struct itt_thread *thread, struct itt_span *span);
uint64_t itt_close(struct itt_table *table, struct itt_span *span, struct itt_moment moment);

/* `text` is an argument under `key`, unless it is NULL. */
void itt_instant(uint32_t label, uint64_t time, const char *key, const char *text);

#endif
