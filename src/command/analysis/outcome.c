/* SPDX-License-Identifier: MIT */
#include "command/analysis/outcome.h"

#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"

/* Many figures are tested, and together they may call one program different 1 time in 20. The
 * median and p10 get most of that chance. */
#define CHANCE_FOR_MEDIAN 0.025
#define CHANCE_FOR_P10 0.015
#define CHANCE_FOR_FRAME_ROW 0.003
#define CHANCE_FOR_COUNT 0.0005

#define MIN_COUNT_PERCENT 1

/* An item explains a change if it has this much of it. */
#define MIN_EXPLAINED 0.25

#define MAX_COUNTERPART_ERROR 0.05
#define MIN_LOST_RATIO 1.25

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

static const struct change *
find_figure(const struct section *section, const struct item *item, const char *name)
{
   for (unsigned i = 0; i < section->num_figures; i++) {
      if (strcmp(item->figures[i].name, name) == 0)
         return &item->figures[i];
   }
   return NULL;
}

/* An item that only one side has. Its amounts are negative if that is the base. */
struct lone_item {
   const struct item *item;
   double draws, vertices;
};

typedef ARRAY(struct lone_item) lone_items;

static bool
is_lone(const struct section *section, const struct item *item, struct lone_item *lone)
{
   const struct change *draws = find_figure(section, item, "draws");
   const struct change *vertices = find_figure(section, item, "vertices");

   if (!draws || !vertices || (change_value(draws, BASE) > 0) == (change_value(draws, NEW) > 0))
      return false;

   *lone = (struct lone_item){item, change_rise(draws), change_rise(vertices)};
   return true;
}

/* An edit gives a shader another hash. So this looks for the items that only the other side has,
 * with the same draws and vertices. Returns false if there are several, as any may be the one. */
static bool
find_counterpart(const lone_items *all, struct lone_item lone, const struct item **counterpart)
{
   double draws_error = MAX_COUNTERPART_ERROR * fabs(lone.draws);
   double vertices_error = MAX_COUNTERPART_ERROR * fabs(lone.vertices);

   array_foreach (other, all) {
      if (fabs(other->draws + lone.draws) <= draws_error &&
          !(fabs(other->vertices + lone.vertices) > vertices_error)) {
         if (*counterpart)
            return false;
         *counterpart = other->item;
      }
   }
   return true;
}

static void
find_source(struct finding *finding, const struct comparison *comparison, int index)
{
   const struct section *section = &comparison->sections[index];
   const char *name = figure_behind(finding->change, index);
   double whole = change_rise(finding->change), most = MIN_EXPLAINED;
   struct source_of_change source = {0};
   lone_items all_lone = {0};
   struct lone_item lone;

   for (const struct item *item = section->items; name && item; item = item->hh.next) {
      if (is_lone(section, item, &lone))
         must_succeed(array_push(&all_lone, lone));
   }
   for (const struct item *item = section->items; name && item; item = item->hh.next) {
      const struct change *figure = find_figure(section, item, name);

      if (!figure || figure->basis != finding->change->basis ||
          !(change_rise(figure) / whole > most))
         continue;

      const struct item *other = NULL;
      if (is_lone(section, item, &lone) && !find_counterpart(&all_lone, lone, &other))
         continue;

      double rise =
         change_rise(figure) + (other ? change_rise(find_figure(section, other, name)) : 0);
      bool is_gone = other && !(change_value(figure, NEW) > 0);

      if (rise / whole > most) {
         most = rise / whole;
         source = (struct source_of_change){section, is_gone ? other : item, is_gone ? item : other,
                                            rise};
      }
   }
   free(all_lone.items);
   if (source.item)
      finding->sources[finding->num_sources++] = source;
}

/* The same stutters are a larger share of faster frames, and that is no change of theirs. */
static bool
has_lost_time_changed(const struct change *rows, enum direction direction)
{
   double lost[SIDE_COUNT];

   for (int side = 0; side < SIDE_COUNT; side++)
      lost[side] =
         change_value(&rows[ROW_HITCH_SHARE], side) * change_value(&rows[ROW_FRAME_TIME], side);
   return direction == DIRECTION_UP ? lost[NEW] >= MIN_LOST_RATIO * lost[BASE]
                                    : lost[BASE] >= MIN_LOST_RATIO * lost[NEW];
}

static enum direction
judge_row(const struct comparison *comparison, uint32_t row)
{
   const struct change *change = &comparison->counters.items[row];
   enum direction median =
      change_direction(&comparison->counters.items[ROW_MEDIAN], CHANCE_FOR_MEDIAN);

   if (row == ROW_MEDIAN)
      return median;

   /* A busy machine blurs the median, but leaves each run some fast frames. */
   if (row == ROW_P10) {
      bool is_needed =
         median == DIRECTION_UNCLEAR && !isnan(change->difference.error) &&
         change_rise(change) * change_rise(&comparison->counters.items[ROW_MEDIAN]) > 0;

      return is_needed ? change_direction(change, CHANCE_FOR_P10) : DIRECTION_SAME;
   }

   /* The mean and the tail follow the median, and then say nothing more. */
   if (row < NUM_FRAME_ROWS) {
      enum direction direction = change_direction(change, CHANCE_FOR_FRAME_ROW);

      if (row == ROW_HITCH_SHARE)
         return has_lost_time_changed(comparison->counters.items, direction) ? direction
                                                                             : DIRECTION_SAME;
      return direction == median || change->basis == BASIS_STARTUP ||
                   (row == ROW_FRAME_TIME && isnan(change->difference.error))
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
