/* SPDX-License-Identifier: MIT */
#include "command/export/events.h"

#include <stdlib.h>

#include "command/support/json.h"
#include "util/macros.h"

void
put_field(const char *key, int64_t value)
{
   put(key);
   put_integer(value);
}

static void
put_microseconds(const char *key, int64_t ns)
{
   int fraction = (int)(MAX2(ns, 0) % 1000);
   const char decimals[] = {'.', '0' + fraction / 100, '0' + fraction / 10 % 10,
                            '0' + fraction % 10, '\0'};

   put_field(key, MAX2(ns, 0) / 1000);
   put(decimals);
}

static void
start_shortest_event(const char *phase, const struct event *event)
{
   static bool has_started;

   put(has_started ? ",\n{\"ph\":\"" : "\n{\"ph\":\"");
   has_started = true;
   put(phase);
   put("\",\"name\":");
   put(event->name);
   put_field(",\"pid\":", event->pid);
   put_microseconds(",\"ts\":", event->time);
}

void
start_counter_event(const struct event *event)
{
   start_shortest_event("C", event);
}

void
start_event(const char *phase, const struct event *event)
{
   start_shortest_event(phase, event);
   put(",\"cat\":");
   put(event->category);
   put_field(",\"tid\":", event->tid);
}

/* A reader adds `ts` and `dur` as doubles. Were that to round up, the event would overlap one that
 * starts where it ends, so it then gets the duration whose sum is right. */
void
start_complete_event(const struct event *event, int64_t duration)
{
   double start = (double)event->time / 1000, end = ((double)event->time + (double)duration) / 1000;

   start_event("X", event);
   if (duration > 0 && start + (double)duration / 1000 > end)
      printf(",\"dur\":%.17g", end - start);
   else
      put_microseconds(",\"dur\":", duration);
}

void
put_name(const char *quoted_kind, int64_t pid, int64_t tid, const char *name)
{
   char *quoted = json_quote(name);

   start_event("M", &(struct event){"\"__metadata\"", quoted_kind, pid, tid});
   printf(",\"args\":{\"name\":%s}}", quoted);
   free(quoted);
}

static bool
fits_in_nest(struct nest *nest, int64_t track, int64_t start, int64_t end)
{
   if (track != nest->track)
      *nest = (struct nest){track};
   while (nest->depth && nest->ends[nest->depth - 1] <= start)
      nest->depth--;
   if (nest->depth == ARRAY_SIZE(nest->ends) || (nest->depth && nest->ends[nest->depth - 1] < end))
      return false;

   nest->ends[nest->depth++] = end;
   return true;
}

void
start_span(struct nest *nest, int64_t track, const struct event *event, int64_t duration)
{
   static int64_t num_pairs;
   struct event end = *event;

   end.time = (int64_t)((uint64_t)event->time + duration);
   if (fits_in_nest(nest, track, event->time, end.time)) {
      start_complete_event(event, duration);
      return;
   }

   start_event("b", event);
   put_field(",\"id\":", ++num_pairs);
   put("}");
   start_event("e", &end);
   put_field(",\"id\":", num_pairs);
}
