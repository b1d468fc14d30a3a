/* SPDX-License-Identifier: MIT */

/* The events of Chrome trace JSON. */
#ifndef COMMAND_EXPORT_EVENTS_H
#define COMMAND_EXPORT_EVENTS_H

#include <stdio.h>

#include "command/export/export.h"

/* Ids for tracks that are no thread. The kernel's stay below both. */
#define FIRST_NAMED_TRACK (1 << 22)
#define FIRST_CONTEXT_TRACK (1 << 23)

/* What every event has. The strings are quoted. */
struct event {
   const char *category, *name;
   int64_t pid, tid;
   int64_t time;
};

/* The spans that are open at a moment on one track, outermost first. */
struct nest {
   int64_t track;
   unsigned depth;
   int64_t ends[256];
};

static inline void
put(const char *text)
{
   fputs_unlocked(text, stdout);
}

void put_field(const char *key, int64_t value);
void put_name(const char *quoted_kind, int64_t pid, int64_t tid, const char *name);

/* These leave the event open, for its arguments. */
void start_event(const char *phase, const struct event *event);
void start_complete_event(const struct event *event, int64_t duration);

/* A counter belongs to its process, so this leaves the category and the thread out. */
void start_counter_event(const struct event *event);

/* A complete event if it nests, and otherwise an async pair. A track's spans come
 * together, in the order of their starts. */
void start_span(struct nest *nest, int64_t track, const struct event *event, int64_t duration);

/* The spans, instants, counter tracks and flows of the span sink. */
void put_span_tables(const struct reader *reader);

#endif
