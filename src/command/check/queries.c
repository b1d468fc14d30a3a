/* SPDX-License-Identifier: MIT */

/* Checks how a backend's context measures. */
#include <inttypes.h>
#include <stdlib.h>

#include "command/check/contract.h"
#include "command/check/trial.h"
#include "command/check/watch.h"
#include "util/clock.h"

/* Sampled counters are slow to arrive, so this many ended queries are polled together. */
#define MAX_PENDING 64

/* A GL driver has hundreds of groups, all alike. */
#define MAX_GROUPS_IN_DEPTH 8

#define BLOCKING_MS 5
#define MIN_TIMED_CYCLES 5
#define MAX_TIMED_CYCLES 101
#define TIMING_BUDGET_MS 100

struct run {
   const struct subject *subject;
   struct trial pending[MAX_PENDING];
   unsigned num_pending;
   bool too_slow; /* it blocks or withholds results: to go on would take for ever */
};

struct cost {
   uint64_t begin_ns, end_ns;
};

static int
compare_times(const void *a, const void *b)
{
   return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static uint64_t
median(uint64_t *times, unsigned count)
{
   qsort(times, count, sizeof(*times), compare_times);
   return times[count / 2];
}

static bool
is_blocking(uint64_t ns)
{
   return ns > BLOCKING_MS * NS_PER_MS;
}

static void
check_not_blocking(struct run *run, const struct trial *trial, const char *hook, uint64_t ns)
{
   if (is_blocking(ns)) {
      watch_fault("%s blocks for %s: it takes %" PRIu64 " ms, and the limit is %d", hook,
                  trial->label, ns / NS_PER_MS, BLOCKING_MS);
      run->too_slow = true;
   }
}

/* Reuses an ended trial without reading it. Medians are proof against a busy machine. */
static bool
time_cycles(struct run *run, struct trial *trial, struct cost *cost)
{
   uint64_t begins[MAX_TIMED_CYCLES], ends[MAX_TIMED_CYCLES];
   uint64_t deadline = clock_now_ns() + TIMING_BUDGET_MS * NS_PER_MS;
   unsigned count = 0;

   while (count < MIN_TIMED_CYCLES || (count < MAX_TIMED_CYCLES && clock_now_ns() < deadline)) {
      if (!trial_begin(trial, "again before its result is read"))
         return false;
      trial_end(trial);
      begins[count] = trial->begin_ns;
      ends[count++] = trial->end_ns;
   }

   *cost = (struct cost){median(begins, count), median(ends, count)};
   check_not_blocking(run, trial, "begin_query", cost->begin_ns);
   check_not_blocking(run, trial, "end_query", cost->end_ns);
   return true;
}

static void
drain(struct run *run)
{
   run->too_slow |= !trials_poll(run->pending, run->num_pending);
   while (run->num_pending)
      trial_finish(&run->pending[--run->num_pending]);
}

static void
measure_once(struct run *run, struct counter_id first, uint32_t count)
{
   struct trial *trial = &run->pending[run->num_pending];
   struct cost cost;

   if (run->too_slow || !trial_init(trial, run->subject->catalog, first, count))
      return;
   if (!trial_begin(trial, count == 1 ? "alone" : "together")) {
      trial_finish(trial);
      return;
   }

   trial_end(trial);
   if (is_blocking(trial->begin_ns) || is_blocking(trial->end_ns))
      time_cycles(run, trial, &cost);
   if (++run->num_pending == MAX_PENDING)
      drain(run);
}

static void
check_counters_and_maximum(struct run *run, uint32_t id)
{
   const struct group *group = &run->subject->catalog->groups.items[id];
   uint32_t count = group->counters.count, most = group_max_active(group);

   for (uint32_t counter = 0; counter < count; counter++)
      measure_once(run, (struct counter_id){id, counter}, 1);
   if (most > 1)
      measure_once(run, (struct counter_id){id, 0}, most);
   if (most > 1 && most < count)
      measure_once(run, (struct counter_id){id, count - most}, most);
}

/* Selects as many of a group's counters as it allows. */
static bool
init_full_trial(struct trial *trial, const struct subject *subject, uint32_t id)
{
   uint32_t most = group_max_active(&subject->catalog->groups.items[id]);

   return trial_init(trial, subject->catalog, (struct counter_id){id, 0}, most);
}

static bool
check_reuse(struct run *run, struct trial *trial, const char *group_name)
{
   struct cost cost;

   if (!trial_begin(trial, "in a new query"))
      return false;
   trial_end(trial);
   trial_wait(trial);

   if (!trial_begin(trial, "again after its result is read"))
      return false;
   watch_pause();
   trial_end(trial);

   if (!time_cycles(run, trial, &cost))
      return false;
   watch_note("%s, %u at once: Begin %" PRIu64 " ns, End %" PRIu64 " ns", group_name,
              trial->plan->num_records, cost.begin_ns, cost.end_ns);
   return trials_poll(trial, 1);
}

/* Queries that share their state, or keep it from an earlier Begin, can count more in a part than
 * in the whole. The factor of two leaves room for counters that are estimates. */
static void
compare_nested(const struct trial *outer, const struct trial *inner)
{
   for (uint32_t i = 0; i < outer->plan->num_measured; i++) {
      const struct glperfmon_result *whole = &outer->plan->results[i];
      const struct glperfmon_result *part = &inner->plan->results[i];
      const struct slot *slot = &outer->plan->slots[i];
      struct glperfmon_query_info info;

      catalog_describe(outer->catalog, slot->id, &info);
      if (info.result_type != GLPERFMON_RESULT_CUMULATIVE || !whole->valid || !part->valid)
         continue;

      double in_whole = value_to_double(slot->format, whole->value);
      double in_part = value_to_double(slot->format, part->value);
      if (in_whole >= 0 && in_part > 2 * in_whole) {
         watch_fault("%s counts %g in a reused query, but only %g in one that encloses it",
                     info.name, in_part, in_whole);
      }
   }
}

/* `inner` lies within `outer`, and `late` straddles its end. */
static void
overlap(struct trial *outer, struct trial *inner, struct trial *late)
{
   static const char how[] = "while another query is active";

   if (!trial_begin(outer, "in a second query"))
      return;
   if (!trial_begin(inner, how)) {
      trial_end(outer);
      return;
   }
   watch_pause();
   trial_end(inner);

   bool straddles = trial_begin(late, how);
   trial_end(outer);
   if (straddles)
      trial_end(late);

   if (straddles && trials_poll(late, 1) && trials_poll(inner, 1) && trials_poll(outer, 1))
      compare_nested(outer, inner);
}

static void
check_reuse_and_overlap(struct run *run, uint32_t id)
{
   const struct subject *subject = run->subject;
   struct trial reused = {0}, outer = {0}, late = {0};

   if (init_full_trial(&reused, subject, id) &&
       check_reuse(run, &reused, subject->catalog->groups.items[id].info.name) &&
       !subject->uses_driver && init_full_trial(&outer, subject, id) &&
       init_full_trial(&late, subject, id))
      overlap(&outer, &reused, &late);

   trial_finish(&late);
   trial_finish(&outer);
   trial_finish(&reused);
}

/* Programs switch and destroy their contexts with monitors still active. */
static void
check_losing_context(const struct subject *subject, uint32_t id)
{
   struct trial trial = {0};

   if (id < subject->catalog->groups.count &&
       trial_init(&trial, subject->catalog, (struct counter_id){id, 0}, 1))
      trial_begin(&trial, "for the last time");
   if (!subject->uses_driver)
      check_close_on_exec(subject->resources_before);

   watch_step("unbinding and binding its context");
   catalog_unbind(subject->catalog);
   catalog_bind(subject->catalog);
   watch_step("losing its context");
   catalog_lose(subject->catalog);
   trial_finish(&trial);
}

void
check_queries(const struct subject *subject)
{
   const struct catalog *catalog = subject->catalog;
   struct run run = {.subject = subject};
   uint32_t first = 0, end = catalog->groups.count;

   while (first < end && catalog->groups.items[first].source != subject->source)
      first++;

   for (uint32_t id = first; id < end; id++)
      check_counters_and_maximum(&run, id);
   drain(&run);

   for (uint32_t id = first; id < MIN2(end, first + MAX_GROUPS_IN_DEPTH) && !run.too_slow; id++)
      check_reuse_and_overlap(&run, id);
   if (run.too_slow)
      watch_note("its other queries are not tried");
   check_losing_context(subject, first);
}
