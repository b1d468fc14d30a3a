/* SPDX-License-Identifier: MIT */

/* How the frames of a recording are distributed, over all its contexts. */
#ifndef COMMAND_ANALYSIS_SUMMARY_H
#define COMMAND_ANALYSIS_SUMMARY_H

#include "command/analysis/distribution.h"
#include "command/recording/reader.h"

struct summary {
   struct distribution durations;
   uint32_t num_counters;
   struct distribution *counters; /* as the reader's; a missing value is left out */
};

void summary_init(struct summary *summary, const struct reader *reader);
void summary_finish(struct summary *summary);

/* These need a frame. The 1% low is the rate over the slowest hundredth of the frames. */
double summary_fps(const struct summary *summary);
double summary_low_fps(const struct summary *summary);

#endif
