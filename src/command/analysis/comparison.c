/* SPDX-License-Identifier: MIT */
#include "command/analysis/comparison.h"

#include "command/analysis/frames.h"
#include "command/support/fail.h"

static void
add_frame(void *data, const struct frame *frame)
{
   struct run *run = data;
   bool is_startup = frame_is_startup(frame->id.number);

   measure_add(&run->frame_time, frame->duration, is_startup);
   for (uint32_t i = 0; i < run->reader.counters.count; i++)
      measure_add(&run->counters[i], frame->values[i], is_startup);
}

static void
read_run(struct run *run)
{
   origin_init(&run->origin, &run->reader);
   run->counters = must_allocate(calloc(run->reader.counters.count + 1, sizeof(*run->counters)));
   frames_visit(&run->reader, add_frame, run);
   passes_init(&run->passes, &run->reader);
   ranking_init(&run->spans, &run->reader);
}

uint64_t
run_num_frames(const struct run *run)
{
   return run->frame_time.startup.count + run->frame_time.count;
}

static const struct measure absent;

static const struct measure *
find_counter(const struct run *run, const char *name)
{
   for (uint32_t i = 0; i < run->reader.counters.count; i++) {
      if (strcmp(run->reader.counters.items[i].name, name) == 0)
         return &run->counters[i];
   }
   return &absent;
}

/* Shaders, say, are often compiled in no other frame, and a rise there should still show. */
static bool
happens_only_in_startup(const struct measure *base, const struct measure *next)
{
   if (!base->startup.count || !next->startup.count)
      return false;
   if (!base->count || !next->count)
      return base->count == next->count;
   return measure_total(base, false).sum == 0 && measure_total(next, false).sum == 0 &&
          (base->startup.sum != 0 || next->startup.sum != 0);
}

/* The counts of GL calls repeat exactly, so a difference is the program's and not noise. One that
 * later frames show alike needs no row of its own. */
static bool
calls_differ_in_startup(const struct change *change, const struct measure *base,
                        const struct measure *next)
{
   double before = total_mean(base->startup), after = total_mean(next->startup);

   return strcmp(change->group, "api") == 0 && strcmp(change->unit, "ns") != 0 &&
          islessgreater(before, after) &&
          after * total_mean(measure_total(base, false)) !=
             before * total_mean(measure_total(next, false));
}

static void
add_change(struct comparison *comparison, struct change change, const struct measure *base,
           const struct measure *next, bool is_of_startup)
{
   const struct measure *measures[RUN_COUNT] = {base, next};

   change.is_of_startup = is_of_startup;
   for (int run = 0; run < RUN_COUNT; run++) {
      change.amounts[run] = (struct amount){
         measure_total(measures[run], change.is_of_startup),
         change.is_of_startup ? NAN : measure_margin(measures[run]),
      };
   }
   must_succeed(array_push(&comparison->counters, change));
}

static void
add_counter(struct comparison *comparison, struct change change, const struct measure *base,
            const struct measure *next)
{
   bool only_in_startup = happens_only_in_startup(base, next);

   if (only_in_startup || calls_differ_in_startup(&change, base, next))
      add_change(comparison, change, base, next, true);
   if (!only_in_startup)
      add_change(comparison, change, base, next, false);
}

static void
compare_counters(struct comparison *comparison)
{
   const struct run *runs = comparison->runs;

   add_counter(comparison, (struct change){"frame-time", "", "ns"}, &runs[BASE].frame_time,
               &runs[NEW].frame_time);
   for (int run = 0; run < RUN_COUNT; run++) {
      array_foreach (counter, &runs[run].reader.counters) {
         const struct measure *base = find_counter(&runs[BASE], counter->name);
         const struct measure *next = find_counter(&runs[NEW], counter->name);

         if (run == BASE || base == &absent)
            add_counter(comparison, (struct change){counter->name, counter->group, counter->unit},
                        base, next);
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

      *figure = (struct change){pass_figures[i].name, "", pass_figures[i].unit, is_of_startup};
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
      change.figures[i] = (struct change){span_figures[i].name, "", span_figures[i].unit};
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
comparison_init(struct comparison *comparison, char *const paths[RUN_COUNT])
{
   *comparison = (struct comparison){0};
   for (int run = 0; run < RUN_COUNT; run++)
      reader_open(&comparison->runs[run].reader, paths[run]);
   for (int run = 0; run < RUN_COUNT; run++)
      read_run(&comparison->runs[run]);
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
