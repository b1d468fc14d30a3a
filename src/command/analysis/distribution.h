/* SPDX-License-Identifier: MIT */

/* Any number of values in bounded memory. A percentile is always one of the values: the right one
 * or, among values closer than 0.1%, the largest of them. All zeroes is an empty distribution. */
#ifndef COMMAND_ANALYSIS_DISTRIBUTION_H
#define COMMAND_ANALYSIS_DISTRIBUTION_H

#include <stdint.h>

#include "util/macros.h"

struct distribution {
   uint64_t count;
   long double sum; /* exact for integers up to 2^64 */
   double max;
   struct bucket **pages;
};

/* Where a percentile is among `count` rising values, by nearest rank. Every percentile that the
 * command gives follows this rule. */
static inline uint64_t
percentile_index(uint64_t count, unsigned percent)
{
   return count && percent ? (count * percent - 1) / 100 : 0;
}

/* Ignores NaN. */
void distribution_add(struct distribution *distribution, double value);
void distribution_finish(struct distribution *distribution);

/* These need at least one value. */
double distribution_mean(const struct distribution *distribution);
double distribution_percentile(const struct distribution *distribution, unsigned percent);

/* The mean of the largest `percent` of the values, of which there is at least one. */
double distribution_top_mean(const struct distribution *distribution, unsigned percent);

static inline double
median_of_three(double a, double b, double c)
{
   return MAX2(MIN2(a, b), MIN2(MAX2(a, b), c));
}

#endif
