/* SPDX-License-Identifier: MIT */
#include "command/analysis/measure.h"

#define MIN_BATCHES 8
#define MAX_CORRELATION 0.9

void
measure_merge_batches(struct measure *measure)
{
   double *batches = measure->batches;

   for (int i = 0; i < NUM_BATCHES; i++)
      batches[i] = 2 * i < NUM_BATCHES ? batches[2 * i] + batches[2 * i + 1] : 0;
   measure->batch_shift++;
}

struct total
measure_total(const struct measure *measure, bool of_startup)
{
   struct total total = {measure->count};

   for (int i = 0; i < NUM_BATCHES; i++)
      total.sum += measure->batches[i];
   return of_startup ? measure->startup : total;
}

/* Student's t for 95%, to within 0.1% from 7 degrees of freedom up. */
static double
t_quantile(double freedom)
{
   return 1.96 + 2.37 / freedom + 3.25 / (freedom * freedom);
}

double
measure_margin(const struct measure *measure)
{
   uint64_t size = UINT64_C(1) << measure->batch_shift, count = measure->count;

   if (count < MIN_BATCHES)
      return NAN;

   double mean = total_mean(measure_total(measure, false));
   double num_batches = 0, squares = 0, lagged = 0, previous = 0;

   for (uint64_t first = 0; first < count; first += size) {
      double residual = measure->batches[first / size] - mean * (double)MIN2(size, count - first);

      squares += residual * residual;
      lagged += residual * previous;
      previous = residual;
      num_batches++;
   }
   if (squares == 0)
      return 0;

   /* Where a drift outlasts a batch, neighbouring batches are still alike, and count for less.
    * The plain estimate of their correlation is too low by (1 + 3r) / n. */
   double correlation = lagged / squares;
   correlation = fmin(fmax(correlation + (1 + 3 * correlation) / num_batches, 0), MAX_CORRELATION);

   double variance = squares * num_batches / (num_batches - 1) / ((double)count * (double)count);
   return t_quantile(num_batches - 1) * sqrt(variance * (1 + correlation) / (1 - correlation));
}
