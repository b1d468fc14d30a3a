/* SPDX-License-Identifier: MIT */
#include "backends/pipeline/lane.h"

#include <stdlib.h>

#include "util/macros.h"

/* Polling can make the driver flush, so marks that nobody wants are cleared in bulk. */
#define MAX_UNWANTED 256

static bool
is_clock(const struct lane *lane)
{
   return lane->target == GL_TIMESTAMP;
}

static uint64_t
draws_run(const struct lane *lane)
{
   return *lane->draws_run[0] + *lane->draws_run[1];
}

static GLuint
take_query(struct lane *lane)
{
   if (lane->spare_queries.count)
      return lane->spare_queries.items[--lane->spare_queries.count];
   return names_take(lane->names);
}

static void
recycle_query(struct lane *lane, GLuint query)
{
   /* Without memory it is only never used again. */
   if (query)
      (void)array_push(&lane->spare_queries, query);
}

static struct mark *
take_mark(struct lane *lane)
{
   struct mark *mark = lane->spare_marks;

   if (!mark)
      return malloc(sizeof(*mark));
   lane->spare_marks = mark->next;
   return mark;
}

static void
recycle_mark(struct lane *lane, struct mark *mark)
{
   recycle_query(lane, mark->query);
   mark->next = lane->spare_marks;
   lane->spare_marks = mark;
}

struct mark *
mark_reference(struct mark *mark)
{
   if (mark)
      mark->references++;
   return mark;
}

void
mark_release(struct lane *lane, struct mark **mark)
{
   if (*mark && --(*mark)->references == 0) {
      if ((*mark)->state == MARK_RESOLVED)
         recycle_mark(lane, *mark);
      else
         lane->num_unwanted++;
   }
   *mark = NULL;
}

FLATTEN void
range_release(struct lane *lane, struct range *range)
{
   mark_release(lane, &range->from);
   mark_release(lane, &range->to);
}

static void
free_marks(struct mark *mark)
{
   for (struct mark *next; mark; mark = next) {
      next = mark->next;
      free(mark);
   }
}

void
lane_finish(struct lane *lane)
{
   mark_release(lane, &lane->last_nonzero);
   free_marks(lane->oldest);
   free_marks(lane->spare_marks);
   free(lane->spare_queries.items);
}

static bool
resolve_oldest(struct lane *lane, bool wait)
{
   struct glperfmon_result counted = {.valid = true};
   struct mark *mark = lane->oldest;

   if (mark->state == MARK_DEFERRED ||
       (mark->query && !query_gl_read(lane->gl, mark->query, wait, &counted)))
      return false;

   if (!counted.valid) {
      counted.value.u64 = 0;
      mark->gaps++;
   }
   if (is_clock(lane)) {
      mark->total = counted.value.u64;
   } else {
      mark->total = lane->total += mark->total + counted.value.u64;
      mark->gaps = lane->gaps += mark->gaps;
   }
   mark->state = MARK_RESOLVED;
   lane->oldest = mark->next;

   if (!mark->references++)
      lane->num_unwanted--;
   if (lane->target == GL_SAMPLES_PASSED && counted.value.u64) {
      mark_release(lane, &lane->last_nonzero);
      lane->last_nonzero = mark;
   } else {
      mark_release(lane, &mark);
   }
   return true;
}

/* Draws that ran with no hidden query active are a gap. */
static void
notice_gap(struct lane *lane)
{
   lane->has_gap |=
      !lane->running && !is_clock(lane) && lane->draws_accounted_for != draws_run(lane);
   lane->draws_accounted_for = draws_run(lane);
}

static void
issue(struct lane *lane, struct mark *mark)
{
   mark->state = MARK_PENDING;
   if (is_clock(lane)) {
      mark->query = take_query(lane);
      mark->gaps += !mark->query;
      if (mark->query)
         lane->gl->QueryCounter(mark->query, GL_TIMESTAMP);
   } else if (lane->running) {
      lane->gl->EndQuery(lane->target);
      mark->query = lane->running;
      lane->running = 0;
   }
}

/* Frees the target, and loses what the hidden query has counted. */
COLD static void
abandon(struct lane *lane)
{
   if (!lane->running)
      return;

   /* A display list does not record a deletion, and in Mesa deleting a query ends it. */
   if (lane->gl->info->open_list) {
      names_give_back(lane->names, lane->running);
   } else {
      lane->gl->EndQuery(lane->target);
      recycle_query(lane, lane->running);
   }
   lane->running = 0;
   lane->has_gap = true;

   for (struct mark *mark = lane->first_deferred; mark; mark = mark->next)
      mark->gaps++;
}

COLD static void
clear_unwanted(struct lane *lane)
{
   while (lane->num_unwanted > MAX_UNWANTED / 2 && resolve_oldest(lane, false))
      continue;
}

FLATTEN struct mark *
lane_cut(struct lane *lane)
{
   if (lane->num_unwanted > MAX_UNWANTED)
      clear_unwanted(lane);

   struct mark *mark = take_mark(lane);
   if (!mark) {
      abandon(lane);
      return NULL;
   }

   notice_gap(lane);
   *mark = (struct mark){.references = 1,
                         .number = lane->num_cuts++,
                         .draws_run = draws_run(lane),
                         .total = lane->known_count,
                         .gaps = lane->has_gap};
   lane->known_count = 0;
   lane->has_gap = false;

   *(lane->oldest ? &lane->newest->next : &lane->oldest) = mark;
   lane->newest = mark;

   if (!lane->gl->info->open_list || !(lane->running || is_clock(lane)))
      issue(lane, mark);
   else if (!lane->first_deferred)
      lane->first_deferred = mark;
   return mark;
}

/* Only a draw call can submit vertices. Other targets may count a clear or a blit as well. */
struct mark *
lane_begin_range(struct lane *lane)
{
   struct mark *last = lane->newest;
   bool has_stood_still = lane->target == GL_VERTICES_SUBMITTED && lane->oldest &&
                          last->draws_run == draws_run(lane) && !lane->has_gap &&
                          !lane->known_count;

   return has_stood_still && last->references ? mark_reference(last) : lane_cut(lane);
}

FLATTEN void
lane_run(struct lane *lane)
{
   if (lane->running || is_clock(lane) || lane->gl->info->open_list)
      return;

   notice_gap(lane);
   lane->running = take_query(lane);
   if (lane->running)
      lane->gl->BeginQuery(lane->target, lane->running);
}

void
lane_pause(struct lane *lane)
{
   if (lane->gl->info->open_list) {
      abandon(lane);
   } else if (lane->running) {
      struct mark *mark = lane_cut(lane);

      mark_release(lane, &mark);
   }
}

void
lane_account(struct lane *lane, uint64_t count)
{
   lane->known_count += count;
   lane->draws_accounted_for = draws_run(lane);
}

void
lane_catch_up(struct lane *lane)
{
   if (!lane->first_deferred)
      return;

   notice_gap(lane);
   for (struct mark *mark = lane->first_deferred; mark; mark = mark->next) {
      /* The first cut takes all that was counted, so it is in the wrong place if any work has run
       * since. That spoils the values on both sides. */
      if (lane->first_deferred->draws_run != draws_run(lane)) {
         mark->gaps++;
         lane->has_gap = !is_clock(lane);
      }
      if (mark->state == MARK_DEFERRED)
         issue(lane, mark);
   }
   lane->first_deferred = NULL;
}

FLATTEN bool
range_read(struct lane *lane, struct range range, bool wait, struct glperfmon_result *result)
{
   *result = (struct glperfmon_result){0};
   if (!range.from || !range.to)
      return true;

   while (range.to->state != MARK_RESOLVED) {
      /* Waiting cannot help a deferred mark: only the program can close its display list. */
      if (!resolve_oldest(lane, wait))
         return wait;
   }

   result->value.u64 = range.to->total - range.from->total;
   result->valid = is_clock(lane)
                      ? !range.from->gaps && !range.to->gaps && range.to->total >= range.from->total
                      : range.from->gaps == range.to->gaps;
   return true;
}
