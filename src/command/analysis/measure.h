/* SPDX-License-Identifier: MIT */

/* Adds up a series of values, with start-up apart, and knows how sure its mean is. Neighbouring
 * frames are alike, so that is judged from the means of long batches. All zeroes is an empty one.
 */
#ifndef COMMAND_ANALYSIS_MEASURE_H
#define COMMAND_ANALYSIS_MEASURE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "util/macros.h"

#define NUM_BATCHES 32

struct total {
   uint64_t count;
   double sum; /* exact for integers up to 2^53 */
};

/* NaN for no values. */
static inline double
total_mean(struct total total)
{
   return total.count ? total.sum / (double)total.count : NAN;
}

struct measure {
   struct total startup;
   uint64_t count;
   unsigned batch_shift; /* a batch is the sum of 2^batch_shift values */
   double batches[NUM_BATCHES];
};

void measure_merge_batches(struct measure *measure);

/* Ignores NaN. */
static inline void
measure_add(struct measure *measure, double value, bool is_startup)
{
   if (isnan(value))
      return;
   if (unlikely(is_startup)) {
      measure->startup.count++;
      measure->startup.sum += value;
      return;
   }
   if (unlikely(measure->count >> measure->batch_shift == NUM_BATCHES))
      measure_merge_batches(measure);
   measure->batches[measure->count++ >> measure->batch_shift] += value;
}

/* Of start-up, or of all that came after. */
struct total measure_total(const struct measure *measure, bool of_startup);

/* Half the width of the 95% interval of the mean after start-up: NaN with too few values. */
double measure_margin(const struct measure *measure);

#endif
