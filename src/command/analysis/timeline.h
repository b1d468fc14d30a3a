/* SPDX-License-Identifier: MIT */

/* The frames, thinned for a chart without losing a spike: a point stands for a run of frames, and
 * keeps the slowest one whole and the peak of every counter. */
#ifndef COMMAND_ANALYSIS_TIMELINE_H
#define COMMAND_ANALYSIS_TIMELINE_H

#include "command/analysis/windows.h"

struct point {
   struct frame slowest;
   int64_t context;
   uint64_t num_frames;
   double total_duration;
   double *peaks; /* as the reader's counters, and then the values of `slowest` */
};

struct timeline {
   uint32_t num_counters;
   uint64_t frames_per_point;
   ARRAY(struct point) points;
};

void timeline_init(struct timeline *timeline, const struct reader *reader, const struct window *window);
void timeline_add(struct timeline *timeline, const struct frame *frame);
void timeline_finish(struct timeline *timeline);

#endif
