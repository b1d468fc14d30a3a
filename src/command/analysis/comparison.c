/* SPDX-License-Identifier: MIT */
#include "command/analysis/comparison.h"

#include "command/analysis/frames.h"
#include "command/analysis/range.h"
#include "command/support/fail.h"

static void
add_frame(void *data, const struct frame *frame)
{
   struct run *run = data;
   bool is_startup = frame_is_startup(frame->id.number);

   frame_times_add(&run->times, frame);
   measure_add(&run->frame_time, frame->duration, is_startup);
   for (uint32_t i = 0; i < run->reader.counters.count; i++)
      measure_add(&run->counters[i], frame->values[i], is_startup);
}

static void
read_run(struct run *run, struct window_choice choice)
{
   origin_init(&run->origin, &run->reader, choice);
   run->counters = must_allocate(calloc(run->reader.counters.count + 1, sizeof(*run->counters)));
   run->totals = totals_read(&run->reader, &run->origin.windows, add_frame, run);
   frame_times_conclude(&run->times, &run->reader, windows_chosen_id(&run->origin.windows));
   windows_find_rates(&run->origin.windows, &run->reader, &run->times);
   passes_init(&run->passes, &run->reader, windows_chosen_id(&run->origin.windows));
   ranking_init(&run->spans, &run->reader);
}

uint64_t
run_num_frames(const struct run *run)
{
   return run->times.num_frames;
}

/* `counter` is the reader's index, or -1 if the run lacks it. */
static struct amount
amount_of_counter(const struct run *run, int counter, enum phase phase)
{
   if (counter < 0)
      return (struct amount){.margin = NAN};

   const struct measure *measure = &run->counters[counter];
   const struct counter_total *total = &run->totals[counter];
   struct amount amount = {measure_total(measure, phase == PHASE_STARTUP), NAN};
   bool is_of_contexts = run->reader.counters.items[counter].scope == COLUMN_OF_CONTEXT;

   if (phase == PHASE_FRAMES)
      amount.margin = measure_margin(measure);
   if (!total->has_values || !is_of_contexts)
      return phase == PHASE_SHUTDOWN ? (struct amount){.margin = NAN} : amount;
   if (phase != PHASE_FRAMES)
      return (struct amount){{1, (double)total->in_phase[phase]}, NAN};

   /* What other windows did meanwhile is spread over the chosen one's frames. */
   amount.total.sum += (double)((total->in_phase[phase] - total->in_chosen_frames) *
                                amount.total.count / MAX2(run->frame_time.count, 1));
   return amount;
}

static bool
is_worth_a_row(const struct change *change, const struct change *per_frame)
{
   double before = change_mean(change, BASE), after = change_mean(change, NEW);
   double base = change_mean(per_frame, BASE), next = change_mean(per_frame, NEW);

   if (isnan(before + after) || (before == 0 && after == 0))
      return false;
   if ((base == 0 && next == 0) || (isnan(base) && isnan(next)))
      return true;

   /* The counts of GL calls repeat exactly, so a difference is the program's and not noise. One
    * that the frames show alike needs no row of its own. */
   return (strcmp(change->group, "api") == 0 || strcmp(change->group, "pipeline") == 0) &&
          strcmp(change->unit, "ns") != 0 && before != after && after * base != before * next;
}

static void
add_counter(struct comparison *comparison, const struct recorded_counter *counter)
{
   struct change changes[PHASE_COUNT];
   bool has_row = false;

   for (enum phase phase = 0; phase < PHASE_COUNT; phase++) {
      changes[phase] = (struct change){counter->name, counter->group, counter->unit, phase};
      for (int i = 0; i < RUN_COUNT; i++) {
         const struct run *run = &comparison->runs[i];

         changes[phase].amounts[i] =
            amount_of_counter(run, reader_find_counter(&run->reader, counter->name), phase);
      }
   }

   const struct change *per_frame = &changes[PHASE_FRAMES];
   for (enum phase phase = 0; phase < PHASE_COUNT; phase++) {
      if (phase != PHASE_FRAMES && is_worth_a_row(&changes[phase], per_frame))
         must_succeed(has_row = array_push(&comparison->counters, changes[phase]));
   }
   if (!has_row || change_mean(per_frame, BASE) > 0 || change_mean(per_frame, NEW) > 0 ||
       isnan(change_mean(per_frame, BASE)) != isnan(change_mean(per_frame, NEW)))
      must_succeed(array_push(&comparison->counters, *per_frame));
}

static void
compare_counters(struct comparison *comparison)
{
   const struct run *runs = comparison->runs;
   bool has_only_startup = !runs[BASE].frame_time.count && !runs[NEW].frame_time.count;
   struct change change = {"frame-time", "", "ns", has_only_startup ? PHASE_STARTUP : PHASE_FRAMES};

   for (int run = 0; run < RUN_COUNT; run++) {
      change.amounts[run] = (struct amount){measure_total(&runs[run].frame_time, has_only_startup),
                                            measure_margin(&runs[run].frame_time)};
   }
   must_succeed(array_push(&comparison->counters, change));

   for (int run = 0; run < RUN_COUNT; run++) {
      array_foreach (counter, &runs[run].reader.counters) {
         if (run == BASE || reader_find_counter(&runs[BASE].reader, counter->name) < 0)
            add_counter(comparison, counter);
      }
   }
}

static struct amount
amount_of_pass(const struct run *run, const struct pass *pass, enum pass_figure figure,
               bool in_startup)
{
   uint64_t num_frames = measure_total(&run->frame_time, in_startup).count;
   uint64_t num_runs = pass ? pass_runs(pass, in_startup) : 0;
   double sum = num_runs ? pass_total(pass, figure, in_startup) : 0;

   if (isnan(sum) || !num_frames)
      return (struct amount){.margin = NAN};

   double margin = num_runs && !in_startup ? measure_margin(&pass->figures[figure]) : NAN;
   return (struct amount){{num_frames, sum}, margin * (double)num_runs / (double)num_frames};
}

static void
add_pass(struct comparison *comparison, const char *name)
{
   struct pass_change change = {name};
   const struct pass *passes[RUN_COUNT];
   bool is_of_startup = true;

   for (int run = 0; run < RUN_COUNT; run++) {
      passes[run] = passes_find(&comparison->runs[run].passes, name);
      is_of_startup &= !passes[run] || pass_is_startup_only(passes[run]);
   }
   for (enum pass_figure i = 0; i < PASS_FIGURE_COUNT; i++) {
      struct change *figure = &change.figures[i];

      *figure = (struct change){pass_figures[i].name, "", pass_figures[i].unit,
                                is_of_startup ? PHASE_STARTUP : PHASE_FRAMES};
      for (int run = 0; run < RUN_COUNT; run++)
         figure->amounts[run] =
            amount_of_pass(&comparison->runs[run], passes[run], i, is_of_startup);
   }
   must_succeed(array_push(&comparison->passes, change));
}

static void
compare_passes(struct comparison *comparison)
{
   const struct passes *base = &comparison->runs[BASE].passes,
                       *next = &comparison->runs[NEW].passes;

   for (const struct pass *pass = next->table; pass; pass = pass->hh.next)
      add_pass(comparison, pass->name);
   for (const struct pass *pass = base->table; pass; pass = pass->hh.next) {
      if (!passes_find(next, pass->name))
         add_pass(comparison, pass->name);
   }
}

/* One of the two may be NULL: it then has a count and a total of 0, and no other figure. */
static void
add_span(struct comparison *comparison, int kind, const struct ranked_span *base,
         const struct ranked_span *next)
{
   const struct ranked_span *spans[RUN_COUNT] = {base, next};
   struct span_change change = {next ? next : base};

   for (int i = 0; i < SPAN_FIGURE_COUNT; i++) {
      change.figures[i] =
         (struct change){span_figures[i].name, "", span_figures[i].unit, PHASE_FRAMES};
      for (int run = 0; run < RUN_COUNT; run++) {
         struct total total = {spans[run] || i <= SPAN_TOTAL,
                               spans[run] ? spans[run]->figures[i] : 0};

         change.figures[i].amounts[run] = (struct amount){total, NAN};
      }
   }
   must_succeed(array_push(&comparison->spans[kind], change));
}

static void
compare_spans(struct comparison *comparison, int kind)
{
   const struct ranking *base = &comparison->runs[BASE].spans, *next = &comparison->runs[NEW].spans;

   array_foreach (span, &next->of_kind[kind])
      add_span(comparison, kind, ranking_find(base, kind, span), span);
   array_foreach (span, &base->of_kind[kind]) {
      if (!ranking_find(next, kind, span))
         add_span(comparison, kind, span, NULL);
   }
}

void
comparison_init(struct comparison *comparison, char *const paths[RUN_COUNT],
                struct window_choice choice)
{
   *comparison = (struct comparison){0};
   for (int run = 0; run < RUN_COUNT; run++) {
      reader_open(&comparison->runs[run].reader, paths[run]);
      range_choose(&comparison->runs[run].reader, choice);
   }
   for (int run = 0; run < RUN_COUNT; run++)
      read_run(&comparison->runs[run], choice);
   compare_counters(comparison);
   compare_passes(comparison);
   for (int kind = 0; kind < NUM_SPAN_KINDS; kind++)
      compare_spans(comparison, kind);
}

void
comparison_finish(struct comparison *comparison)
{
   for (int kind = 0; kind < NUM_SPAN_KINDS; kind++)
      free(comparison->spans[kind].items);
   free(comparison->passes.items);
   free(comparison->counters.items);
   for (struct run *run = comparison->runs; run < comparison->runs + RUN_COUNT; run++) {
      ranking_finish(&run->spans);
      passes_finish(&run->passes);
      frame_times_finish(&run->times);
      free(run->totals);
      free(run->counters);
      origin_finish(&run->origin);
      reader_close(&run->reader);
   }
}

double
change_mean(const struct change *change, int run)
{
   return total_mean(change->amounts[run].total);
}

double
change_percent(const struct change *change)
{
   double base = change_mean(change, BASE), next = change_mean(change, NEW);

   return next == base ? 0 : 100 * (next - base) / fabs(base);
}

double
change_margin_percent(const struct change *change)
{
   double base = change_mean(change, BASE), ratio = change_mean(change, NEW) / base;
   bool is_time = strcmp(change->unit, "ns") == 0 || strcmp(change->unit, "us") == 0;

   if (!is_time || !isfinite(ratio))
      return NAN;
   return 100 * hypot(change->amounts[NEW].margin, ratio * change->amounts[BASE].margin) / base;
}
