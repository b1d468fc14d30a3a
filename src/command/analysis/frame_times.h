/* SPDX-License-Identifier: MIT */

/* How long the frames of one window took. Start-up and probe frames are kept apart. All zeroes has
 * no frames. */
#ifndef COMMAND_ANALYSIS_FRAME_TIMES_H
#define COMMAND_ANALYSIS_FRAME_TIMES_H

#include "command/analysis/distribution.h"
#include "command/analysis/frames.h"

struct frame_times {
   uint64_t num_frames; /* with start-up and probes */
   uint64_t num_probes;
   bool has_startup;
   double startup;
   struct distribution durations;
};

void frame_times_add(struct frame_times *times, const struct frame *frame);
void frame_times_finish(struct frame_times *times);

/* NaN without a frame. The 1% low is the rate over the slowest hundredth of the frames. */
double frame_times_fps(const struct frame_times *times);
double frame_times_low_fps(const struct frame_times *times);

#endif
