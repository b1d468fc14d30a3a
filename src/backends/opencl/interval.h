/* SPDX-License-Identifier: MIT */

/* The commands between a query's Begin and End, as a range of their numbers. They finish later and
 * in any order, and each is then added to every interval whose range holds its number. */
#ifndef BACKENDS_OPENCL_INTERVAL_H
#define BACKENDS_OPENCL_INTERVAL_H

#include "backends/opencl/collector.h"

/* All zeroes is an interval that has ended and waits for nothing. */
struct opencl_interval {
   struct opencl_interval *prev, *next; /* `prev` is NULL once it is complete */
   uint64_t first, end;                 /* `end` is UINT64_MAX while the query is active */
   uint64_t num_counted;
   struct opencl_totals totals;
};

/* Comes before any other call here. */
void opencl_intervals_init(void);

/* `previous`, which may be NULL, has just ended, and the new interval starts where it stopped. */
void opencl_interval_begin(struct opencl_interval *interval,
                           const struct opencl_interval *previous);

/* Returns whether all its commands have finished already. */
bool opencl_interval_end(struct opencl_interval *interval);
void opencl_interval_abandon(struct opencl_interval *interval);

/* The number of its commands that have not finished. At 0 its totals are final. */
uint64_t opencl_interval_outstanding(const struct opencl_interval *interval);

#endif
