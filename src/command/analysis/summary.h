/* SPDX-License-Identifier: MIT */

/* All that `stat` says of a recording. */
#ifndef COMMAND_ANALYSIS_SUMMARY_H
#define COMMAND_ANALYSIS_SUMMARY_H

#include "command/analysis/origin.h"
#include "command/analysis/ranking.h"
#include "command/analysis/totals.h"

struct summary {
   const struct reader *reader;
   struct origin origin;
   struct frame_times frames;

   /* As the reader's counters. */
   struct counter_total *totals;
   struct distribution *per_frame;  /* in the chosen window, after start-up */
   uint64_t *num_frames_with_value; /* there, with start-up */

   struct ranking spans;
};

void summary_init(struct summary *summary, const struct reader *reader,
                  struct window_choice choice);
void summary_finish(struct summary *summary);

#endif
