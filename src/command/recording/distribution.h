/* SPDX-License-Identifier: MIT */

/* Any number of values in bounded memory. A percentile is always one of the values: the right one
 * or, among values closer than 0.1%, the largest of them. All zeroes is an empty distribution. */
#ifndef COMMAND_RECORDING_DISTRIBUTION_H
#define COMMAND_RECORDING_DISTRIBUTION_H

#include <stdint.h>

struct distribution {
   uint64_t count;
   long double sum; /* exact for integers up to 2^64 */
   double max;
   struct bucket **pages;
};

/* Ignores NaN. */
void distribution_add(struct distribution *distribution, double value);
void distribution_finish(struct distribution *distribution);

/* These need at least one value. The percentile is by nearest rank. */
double distribution_mean(const struct distribution *distribution);
double distribution_percentile(const struct distribution *distribution, unsigned percent);

/* The mean of the largest `percent` of the values, of which there is at least one. */
double distribution_top_mean(const struct distribution *distribution, unsigned percent);

#endif
