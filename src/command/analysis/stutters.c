/* SPDX-License-Identifier: MIT */
#include "command/analysis/stutters.h"

#include <math.h>
#include <stdlib.h>

#include "command/analysis/distribution.h"
#include "command/support/fail.h"
#include "util/clock.h"

#define NEIGHBOURS_PER_SIDE 24
#define MIN_NEIGHBOURS 4

/* Against a side's median. A missed refresh doubles a frame; a lost time slice adds a few ms. */
#define MIN_RATIO 1.5
#define MIN_DELAY (8.0 * NS_PER_MS)

/* Interquartile ranges above a side's upper quartile: Tukey's fence for far outliers. */
#define MIN_SPREADS 3

struct side {
   int64_t first;
   int64_t count;
   double upper_quartile;
};

static struct sample *
sample_at(struct stutter_search *search, int64_t index)
{
   _Static_assert(ARRAY_SIZE(search->ring) > 2 * (size_t)NEIGHBOURS_PER_SIDE, "both sides fit");
   return &search->ring[index % ARRAY_SIZE(search->ring)];
}

static double
duration_at(struct stutter_search *search, int64_t index)
{
   return sample_at(search, index)->evidence.of[CLUE_DURATION];
}

static int
compare_doubles(const void *a, const void *b)
{
   return COMPARE(*(const double *)a, *(const double *)b);
}

static bool
stands_out(struct stutter_search *search, double duration, struct side *side)
{
   double max_median = MIN2(duration / MIN_RATIO, duration - MIN_DELAY);
   double sorted[NEIGHBOURS_PER_SIDE] = {0};
   int64_t last = side->count - 1, num_short = 0;

   /* Counting settles nearly every frame, at a fraction of the cost of sorting. */
   for (int i = 0; i <= last; i++)
      num_short += duration_at(search, side->first + i) <= max_median;
   if (num_short <= (int64_t)percentile_index(side->count, 50))
      return false;

   for (int i = 0; i <= last; i++)
      sorted[i] = duration_at(search, side->first + i);
   qsort(sorted, side->count, sizeof(*sorted), compare_doubles);

   double lower_quartile = sorted[percentile_index(side->count, 25)];
   side->upper_quartile = sorted[percentile_index(side->count, 75)];
   return duration > side->upper_quartile + MIN_SPREADS * (side->upper_quartile - lower_quartile);
}

static void
find_usual(struct stutter_search *search, const struct side sides[2], struct evidence *usual)
{
   double sums[CLUE_COUNT] = {0};
   unsigned counts[CLUE_COUNT] = {0};

   for (const struct side *side = sides; side < sides + 2; side++) {
      for (int64_t i = side->first; i < side->first + side->count; i++) {
         const double *of = sample_at(search, i)->evidence.of;

         for (int clue = 0; of[CLUE_DURATION] <= side->upper_quartile && clue < CLUE_COUNT;
              clue++) {
            sums[clue] += isnan(of[clue]) ? 0 : of[clue];
            counts[clue] += !isnan(of[clue]);
         }
      }
   }
   for (int clue = 0; clue < CLUE_COUNT; clue++)
      usual->of[clue] = counts[clue] ? sums[clue] / counts[clue] : NAN;
}

static void
judge_next(struct stutter_search *search)
{
   int64_t index = search->num_judged++;
   int64_t num_before = MIN2(index, NEIGHBOURS_PER_SIDE), num_after = search->num_taken - 1 - index;
   const struct sample *sample = sample_at(search, index);
   double duration = duration_at(search, index);

   /* At either end, the one adjacent frame stands in for the missing side. */
   struct side sides[2] = {
      num_before ? (struct side){index - num_before, num_before} : (struct side){index + 1, 1},
      num_after ? (struct side){index + 1, num_after} : (struct side){index - 1, 1},
   };

   if (num_before + num_after < MIN_NEIGHBOURS || !stands_out(search, duration, &sides[0]) ||
       !stands_out(search, duration, &sides[1])) {
      bound_vote(search->votes, &sample->evidence);
      return;
   }

   struct stutter stutter = {*sample};
   find_usual(search, sides, &stutter.usual);
   stutter.verdict = cause_find(&sample->evidence, &stutter.usual);
   must_succeed(array_push(&search->found->list, stutter));
   search->found->num_by_cause[stutter.verdict.cause]++;
}

void
stutter_search_init(struct stutter_search *search, const struct reader *reader,
                    struct stutters *found, struct bound_votes *votes)
{
   *search = (struct stutter_search){found, votes};
   evidence_find_columns(&search->columns, reader);
}

void
stutter_search_add(struct stutter_search *search, const struct frame *frame)
{
   struct sample *sample = sample_at(search, search->num_taken++);
   sample->id = frame->id;
   sample->context = sqlite3_column_int64(frame->row, FRAME_CONTEXT);
   sample->thread = sqlite3_column_int64(frame->row, FRAME_THREAD);
   sample->is_unfinished = frame->is_unfinished;
   sample->time = frame->time;
   evidence_gather(&sample->evidence, &search->columns, frame);

   if (search->num_taken - search->num_judged > NEIGHBOURS_PER_SIDE)
      judge_next(search);
}

double
stutter_delay(const struct stutter *stutter)
{
   return stutter->frame.evidence.of[CLUE_DURATION] - stutter->usual.of[CLUE_DURATION];
}

static int
worst_first(const void *left, const void *right)
{
   const struct stutter *a = left, *b = right;
   int order = COMPARE(stutter_delay(b), stutter_delay(a));

   return order ? order : COMPARE(a->frame.id.number, b->frame.id.number);
}

void
stutter_search_finish(struct stutter_search *search)
{
   while (search->num_judged < search->num_taken)
      judge_next(search);
   if (search->found->list.count)
      qsort(search->found->list.items, search->found->list.count, sizeof(struct stutter),
            worst_first);
}
