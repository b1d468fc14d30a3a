/* SPDX-License-Identifier: MIT */

/* The counters that `-e pass:NAME` gave to passes: for each name of a pass, their mean over the
 * runs that have a value. Start-up is left out, except for a pass that has values nowhere else. */
#ifndef COMMAND_ANALYSIS_PASS_COUNTERS_H
#define COMMAND_ANALYSIS_PASS_COUNTERS_H

#include "command/recording/reader.h"

struct pass_counter {
   double mean;
   uint64_t num_runs; /* that have a value; with none there is no mean */
};

struct counted_pass {
   char *name;
   struct pass_counter *counters; /* as the reader's */
};

struct pass_counters {
   ARRAY(struct counted_pass) passes; /* in the order in which they first ran */
   ARRAY(uint32_t) counters;          /* the reader's indices of those that any pass has */
};

void pass_counters_init(struct pass_counters *found, const struct reader *reader, int64_t window);
void pass_counters_finish(struct pass_counters *found);

#endif
