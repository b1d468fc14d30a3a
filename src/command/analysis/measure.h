/* SPDX-License-Identifier: MIT */

/* Adds up a series of values, with start-up apart. All zeroes is an empty one. */
#ifndef COMMAND_ANALYSIS_MEASURE_H
#define COMMAND_ANALYSIS_MEASURE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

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
   struct total startup, later;
};

/* Ignores NaN. */
static inline void
measure_add(struct measure *measure, double value, bool is_startup)
{
   struct total *total = is_startup ? &measure->startup : &measure->later;

   if (!isnan(value)) {
      total->count++;
      total->sum += value;
   }
}

static inline struct total
measure_total(const struct measure *measure, bool of_startup)
{
   return of_startup ? measure->startup : measure->later;
}

#endif
