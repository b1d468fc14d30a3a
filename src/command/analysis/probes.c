/* SPDX-License-Identifier: MIT */
#include "command/analysis/probes.h"

#include <math.h>
#include <stdlib.h>

#include "command/analysis/range.h"
#include "command/support/fail.h"
#include "util/macros.h"

#define MAX_ALIKE_RATIO 1.1

static double
read_edge(const struct reader *reader, int64_t window, struct frame_numbers numbers,
          const char *edge)
{
   return (double)reader_integer(
      reader,
      "SELECT %s(frame) FROM frames f WHERE f.window = %lld AND frame BETWEEN %lld AND %lld", edge,
      (long long)window, (long long)numbers.first, (long long)numbers.last);
}

probe_list
probes_read(const struct reader *reader, int64_t window)
{
   struct frame_numbers numbers = range_frames(reader, window);
   probe_list probes = {0};

   numbers.first = MAX2(numbers.first, 1);

   sqlite3_stmt *query =
      reader_query(reader,
                   "SELECT frame FROM probes p WHERE p.window = %lld AND NOT by_draw"
                   " AND frame BETWEEN %lld AND %lld ORDER BY frame",
                   (long long)window, (long long)numbers.first, (long long)numbers.last);
   while (reader_next(reader, query))
      must_succeed(array_push(&probes, (struct probe){sqlite3_column_int64(query, 0)}));

   double from = read_edge(reader, window, numbers, "min") - 0.5;
   array_foreach (probe, &probes) {
      bool is_last = probe == &probes.items[probes.count - 1];
      double to = is_last ? read_edge(reader, window, numbers, "max") + 0.5
                          : ((double)probe[0].frame + (double)probe[1].frame) / 2;

      probe->weight = MAX2(to - from, 0);
      from = to;
   }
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
   return fmax(fmin(three[0].time, three[1].time),
               fmin(fmax(three[0].time, three[1].time), three[2].time));
}

double
probe_samples_sum(const probe_samples *samples)
{
   double sum = 0;

   for (uint32_t i = 0; i < samples->count; i++)
      sum += samples->items[i].weight * steady_time(samples, i);
   return sum;
}
