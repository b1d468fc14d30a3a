/* SPDX-License-Identifier: MIT */
#include "command/analysis/probes.h"

#include <math.h>
#include <stdlib.h>

#include "command/analysis/pace.h"
#include "command/support/fail.h"
#include "protocol/probes.h"
#include "util/macros.h"

#define MAX_ALIKE_RATIO 1.1

static double
pace_from(const struct timed_frame *frames)
{
   return median_of_three(frames[0].duration, frames[1].duration, frames[2].duration);
}

/* How many of the frames between two probes the earlier one stands for. */
static double
share_of_earlier(const struct timed_frame *first, const struct timed_frame *end)
{
   double count = (double)(end - first), num_alike = 0;

   if (count < 3)
      return count / 2;

   double before = pace_from(first), after = pace_from(end - 3);
   if (!paces_differ(before, after, NEW_SCENE_RATIO))
      return count / 2;

   for (; first < end; first++)
      num_alike += is_nearer_pace(first->duration, before, after);
   return num_alike;
}

probe_list
probes_read(const struct reader *reader, int64_t window, const struct frame_times *times)
{
   probe_list probes = {0};

   if (!times->list.count)
      return probes;

   const struct timed_frame *next = times->list.items, *end = next + times->list.count;
   sqlite3_stmt *query =
      reader_query(reader,
                   "SELECT frame FROM probes p WHERE p.window = %lld AND NOT by_draw"
                   " AND frame BETWEEN %lld AND %lld ORDER BY frame",
                   (long long)window, (long long)next->number, (long long)end[-1].number);

   while (reader_next(reader, query)) {
      const struct timed_frame *first = next;
      int64_t frame = sqlite3_column_int64(query, 0);

      while (next < end && next->number < frame)
         next++;

      double weight = (double)(next - first);
      if (probes.count) {
         double share = share_of_earlier(first, next);

         probes.items[probes.count - 1].weight += share;
         weight -= share;
      }
      must_succeed(array_push(&probes, (struct probe){frame, weight + 1}));
      next += next < end && next->number == frame;
   }
   if (probes.count)
      probes.items[probes.count - 1].weight += (double)(end - next - end[-1].is_unfinished);
   return probes;
}

static int
compare_frames(const void *frame, const void *probe)
{
   return COMPARE(*(const int64_t *)frame, ((const struct probe *)probe)->frame);
}

double
probes_weight(const probe_list *probes, int64_t frame)
{
   const struct probe *probe =
      probes->count ? bsearch(&frame, probes->items, probes->count, sizeof(*probe), compare_frames)
                    : NULL;

   return probe ? probe->weight : 0;
}

void
probe_samples_add(probe_samples *samples, struct probe_sample run)
{
   if (samples->count && samples->items[samples->count - 1].frame == run.frame) {
      samples->items[samples->count - 1].time += run.time;
      samples->items[samples->count - 1].work += run.work;
   } else {
      must_succeed(array_push(samples, run));
   }
}

static double
steady_time(const probe_samples *samples, uint32_t index)
{
   if (samples->count < 3)
      return samples->items[index].time;

   const struct probe_sample *three = &samples->items[MIN2(MAX2(index, 1), samples->count - 2) - 1];
   double least_work = fmin(fmin(three[0].work, three[1].work), three[2].work);
   double most_work = fmax(fmax(three[0].work, three[1].work), three[2].work);

   if (most_work > least_work * MAX_ALIKE_RATIO)
      return samples->items[index].time;
   return median_of_three(three[0].time, three[1].time, three[2].time);
}

double
probe_samples_sum(const probe_samples *samples)
{
   double sum = 0;

   for (uint32_t i = 0; i < samples->count; i++)
      sum += samples->items[i].weight * steady_time(samples, i);
   return sum;
}
