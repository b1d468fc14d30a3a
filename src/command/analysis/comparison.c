/* SPDX-License-Identifier: MIT */
#include "command/analysis/comparison.h"

#include <stdlib.h>
#include <string.h>

#include "command/analysis/sections.h"
#include "command/support/fail.h"
#include "util/pattern.h"

static const struct {
   const char *name;
   unsigned percent;
} statistics[] = {{"median", 50}, {"p99", 99}, {"p10", 10}};

void
comparison_init(struct comparison *comparison, char *const *paths,
                const uint32_t num_runs[SIDE_COUNT], struct window_choice choice)
{
   *comparison = (struct comparison){
      {num_runs[BASE], num_runs[NEW]},
      must_allocate(calloc(num_runs[BASE] + num_runs[NEW], sizeof(struct run))),
   };
   foreach_run (run, comparison)
      run_init(run, *paths++, choice);
}

void
comparison_want_percentiles(struct comparison *comparison, const char *pattern)
{
   foreach_run (run, comparison) {
      for (uint32_t i = 0; i < run->reader.counters.count; i++) {
         const struct recorded_counter *counter = &run->reader.counters.items[i];

         run->counters[i].wants_percentiles |=
            pattern_matches(pattern, counter->group, counter->name);
      }
   }
}

void
comparison_weigh(const struct comparison *comparison, struct change *change, double *values)
{
   change->difference = student_compare((double *[]){values, values + comparison->num_runs[BASE]},
                                        comparison->num_runs);
}

static void
add_row(struct comparison *comparison, struct change change)
{
   must_succeed(array_push(&comparison->counters, change));
}

static double
percentile_or_nan(const struct distribution *values, unsigned percent)
{
   return values->count ? distribution_percentile(values, percent) : NAN;
}

static void
compare_frame_times(struct comparison *comparison)
{
   double values[NUM_FRAME_ROWS][2 * MAX_RUNS_PER_SIDE];
   struct change rows[NUM_FRAME_ROWS] = {
      [ROW_FRAME_TIME] = {"frame-time", "", "ns", .basis = BASIS_STARTUP},
      [ROW_MEDIAN] = {"frame-time", "", "ns", "median"},
      [ROW_P99] = {"frame-time", "", "ns", "p99"},
      [ROW_HITCH_SHARE] = {"hitch_share", "", ""},
      [ROW_P10] = {"frame-time", "", "ns", "p10"},
   };

   foreach_run (run, comparison) {
      if (run->num_frames)
         rows[ROW_FRAME_TIME].basis = BASIS_PER_FRAME;
   }
   foreach_run (run, comparison) {
      const struct frame_times *times = &run->findings.frames;
      struct total mean = {times->durations.count, (double)times->durations.sum};
      size_t i = run - comparison->runs;

      if (rows[ROW_FRAME_TIME].basis == BASIS_STARTUP)
         mean = (struct total){times->has_startup, times->startup};
      rows[ROW_FRAME_TIME].exact[i > 0] = mean;
      values[ROW_FRAME_TIME][i] = total_mean(mean);
      values[ROW_MEDIAN][i] = percentile_or_nan(&times->durations, 50);
      values[ROW_P99][i] = percentile_or_nan(&times->durations, 99);
      values[ROW_HITCH_SHARE][i] = frame_times_hitch_share(times);
      values[ROW_P10][i] = percentile_or_nan(&times->durations, 10);
   }
   for (int row = 0; row < NUM_FRAME_ROWS; row++) {
      comparison_weigh(comparison, &rows[row], values[row]);
      add_row(comparison, rows[row]);
   }
}

static struct change
name_change(const struct recorded_counter *counter)
{
   return (struct change){
      counter->name,
      counter->group,
      counter->unit,
      .repeats = (strcmp(counter->group, "api") == 0 || strcmp(counter->group, "pipeline") == 0) &&
                 strcmp(counter->unit, "ns") != 0,
   };
}

static struct change
change_of(const struct comparison *comparison, const struct recorded_counter *counter,
          enum basis basis, uint64_t length)
{
   struct change change = name_change(counter);
   double values[2 * MAX_RUNS_PER_SIDE];

   change.basis = basis;
   foreach_run (run, comparison) {
      size_t i = run - comparison->runs;

      values[i] = total_mean(change.exact[i > 0] = run_amount(run, counter->name, basis, length));
   }
   comparison_weigh(comparison, &change, values);
   return change;
}

static bool
has_counted(const struct change *change)
{
   return change_value(change, BASE) > 0 || change_value(change, NEW) > 0;
}

/* Rare events compare as totals, which do not depend on a run's length. Those that keep coming are
 * counted over the frames that all the runs have. */
static void
add_rare_counter(struct comparison *comparison, const struct recorded_counter *counter,
                 bool has_threads)
{
   const struct run *shortest = comparison->runs;

   foreach_run (run, comparison)
      shortest = run->num_frames < shortest->num_frames ? run : shortest;

   uint64_t length = run_has_recurring(shortest, counter->name) ? shortest->num_frames : UINT64_MAX;
   struct change startup = change_of(comparison, counter, BASIS_STARTUP, length);
   struct change later = change_of(comparison, counter, BASIS_AFTER_STARTUP, length);

   if (has_threads && has_counted(&later)) {
      add_row(comparison, change_of(comparison, counter, BASIS_WHOLE_RUN, length));
      return;
   }
   if (has_counted(&startup))
      add_row(comparison, startup);
   if (has_counted(&later))
      add_row(comparison, later);
   else if (!has_counted(&startup))
      add_row(comparison, change_of(comparison, counter, BASIS_PER_FRAME, length));
}

/* Start-up and shut-down get rows where the frames do not tell the same story. A run that is
 * stopped leaves up to a frame's work in its shut-down. */
static bool
is_worth_a_row(const struct change *change, const struct change *per_frame)
{
   double before = change_value(change, BASE), after = change_value(change, NEW);
   double base = change_value(per_frame, BASE), next = change_value(per_frame, NEW);

   if (isnan(before + after) || !has_counted(change))
      return false;
   if (!has_counted(per_frame))
      return !isnan(base) == !isnan(next);
   if (change->basis == BASIS_SHUTDOWN && fabs(after - before) <= fmax(base, next))
      return false;
   return change->repeats && before != after && after * base != before * next;
}

static void
add_steady_counter(struct comparison *comparison, const struct recorded_counter *counter,
                   bool has_threads)
{
   struct change per_frame = change_of(comparison, counter, BASIS_PER_FRAME, UINT64_MAX);
   struct change whole = change_of(comparison, counter, BASIS_WHOLE_RUN, UINT64_MAX);
   struct change edges[] = {change_of(comparison, counter, BASIS_STARTUP, UINT64_MAX),
                            change_of(comparison, counter, BASIS_SHUTDOWN, UINT64_MAX)};
   bool has_row = false;

   /* Threads race, so the same work can fall into other phases. */
   per_frame.is_excused = has_threads && per_frame.repeats && change_rise(&whole) == 0;
   foreach_run (run, comparison)
      per_frame.is_excused &= run->num_frames == comparison->runs->num_frames;

   for (struct change *edge = edges; edge < edges + ARRAY_SIZE(edges); edge++) {
      edge->is_excused = per_frame.is_excused;
      if (is_worth_a_row(edge, &per_frame)) {
         add_row(comparison, *edge);
         has_row = true;
      }
   }
   if (!has_row || has_counted(&per_frame))
      add_row(comparison, per_frame);
}

static void
add_percentiles(struct comparison *comparison, const struct recorded_counter *counter)
{
   for (size_t k = 0; k < ARRAY_SIZE(statistics); k++) {
      struct change change = name_change(counter);
      double values[2 * MAX_RUNS_PER_SIDE];

      foreach_run (run, comparison) {
         int index = reader_find_counter(&run->reader, counter->name);

         values[run - comparison->runs] =
            index < 0 ? NAN
                      : percentile_or_nan(&run->counters[index].values, statistics[k].percent);
      }
      change.statistic = statistics[k].name;
      comparison_weigh(comparison, &change, values);
      add_row(comparison, change);
   }
}

static void
add_counter(struct comparison *comparison, const struct run *first, uint32_t index)
{
   const struct recorded_counter *counter = &first->reader.counters.items[index];
   bool is_rare = true, has_threads = false;

   foreach_run (run, comparison) {
      if (run < first && reader_find_counter(&run->reader, counter->name) >= 0)
         return;
      is_rare &= run_has_rarely(run, counter->name);
      has_threads |= run->has_threads;
   }
   if (is_rare)
      add_rare_counter(comparison, counter, has_threads);
   else
      add_steady_counter(comparison, counter, has_threads);
   if (first->counters[index].wants_percentiles)
      add_percentiles(comparison, counter);
}

void
comparison_read(struct comparison *comparison, struct window_choice choice)
{
   foreach_run (run, comparison)
      run_read(run, choice);

   compare_frame_times(comparison);
   foreach_run (run, comparison) {
      for (uint32_t i = 0; i < run->reader.counters.count; i++)
         add_counter(comparison, run, i);
   }
   sections_init(comparison);
}

void
comparison_finish(struct comparison *comparison)
{
   sections_finish(comparison);
   free(comparison->counters.items);
   foreach_run (run, comparison)
      run_finish(run);
   free(comparison->runs);
}
