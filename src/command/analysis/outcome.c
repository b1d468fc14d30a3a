/* SPDX-License-Identifier: MIT */
#include "command/analysis/outcome.h"

#include <string.h>

#include "command/support/fail.h"

/* Many figures are tested, and together they may call one program different 1 time in 20. The
 * median gets most of that chance. */
#define CHANCE_FOR_MEDIAN 0.03
#define CHANCE_FOR_FRAME_ROW 0.003
#define CHANCE_FOR_COUNT 0.0005

#define MIN_COUNT_PERCENT 1

/* An item explains a change if it has this much of it. */
#define MIN_EXPLAINED 0.25

const char *
direction_name(enum direction direction)
{
   static const char *const names[] = {[DIRECTION_SAME] = "same",
                                       [DIRECTION_UNCLEAR] = "unclear",
                                       [DIRECTION_UP] = "worse",
                                       [DIRECTION_DOWN] = "better"};

   return names[direction];
}

/* The name of the items' figure that adds up to this change, or NULL. */
static const char *
figure_behind(const struct change *change, int section)
{
   static const char *const pairs[][2] = {
      {"draw-calls", "draws"}, {"ia-vertices", "vertices"}, {"ps-invocations", "fragments"}};

   if (strcmp(change->name, "frame-time") == 0)
      return section == SECTION_FUNCTIONS ? "cpu-time" : "gpu-time";
   for (size_t i = 0; i < ARRAY_SIZE(pairs); i++) {
      if (strcmp(change->name, pairs[i][0]) == 0)
         return pairs[i][1];
   }
   return NULL;
}

static void
find_source(struct finding *finding, const struct comparison *comparison, int index)
{
   const struct section *section = &comparison->sections[index];
   const char *name = figure_behind(finding->change, index);
   double most = MIN_EXPLAINED;
   struct source_of_change source = {0};

   for (const struct item *item = section->items; name && item; item = item->hh.next) {
      for (const struct change *figure = item->figures;
           figure < item->figures + section->num_figures; figure++) {
         double share = change_rise(figure) / change_rise(finding->change);

         if (strcmp(figure->name, name) == 0 && figure->basis == finding->change->basis &&
             share > most) {
            most = share;
            source = (struct source_of_change){section, item, figure};
         }
      }
   }
   if (source.item)
      finding->sources[finding->num_sources++] = source;
}

static enum direction
judge_row(const struct comparison *comparison, uint32_t row)
{
   const struct change *change = &comparison->counters.items[row];
   enum direction median =
      change_direction(&comparison->counters.items[ROW_MEDIAN], CHANCE_FOR_MEDIAN);

   if (row == ROW_MEDIAN)
      return median;

   /* The mean and the tail follow the median, and then say nothing more. */
   if (row < NUM_FRAME_ROWS) {
      enum direction direction = change_direction(change, CHANCE_FOR_FRAME_ROW);

      return row != ROW_HITCH_SHARE && (direction == median || change->basis == BASIS_STARTUP ||
                                        (row == ROW_FRAME_TIME && isnan(change->difference.error)))
                ? DIRECTION_SAME
                : direction;
   }
   return change->repeats && !change->statistic &&
                !(fabs(change_percent(change)) < MIN_COUNT_PERCENT)
             ? change_direction(change, CHANCE_FOR_COUNT)
             : DIRECTION_SAME;
}

static void
add_findings(struct outcome *outcome, const struct comparison *comparison, enum direction direction)
{
   for (uint32_t row = 0; row < comparison->counters.count; row++) {
      struct finding finding = {&comparison->counters.items[row], direction};

      if (judge_row(comparison, row) != direction ||
          (direction == DIRECTION_UNCLEAR && row != ROW_MEDIAN))
         continue;
      for (int section = 0;
           section < SECTION_FIRST_SPANS && row != ROW_P99 && direction != DIRECTION_UNCLEAR;
           section++)
         find_source(&finding, comparison, section);
      must_succeed(array_push(&outcome->findings, finding));
   }
}

void
outcome_init(struct outcome *outcome, const struct comparison *comparison)
{
   *outcome = (struct outcome){0};
   foreach_run (run, comparison) {
      if (!run_has_crashed(run))
         continue;
      if (run < comparison_first_run(comparison, NEW))
         break;
      outcome->crashed = run;
   }

   add_findings(outcome, comparison, DIRECTION_UP);
   add_findings(outcome, comparison, DIRECTION_DOWN);
   add_findings(outcome, comparison, DIRECTION_UNCLEAR);
   outcome->direction = outcome->crashed          ? DIRECTION_UP
                        : outcome->findings.count ? outcome->findings.items->direction
                                                  : DIRECTION_SAME;
}
