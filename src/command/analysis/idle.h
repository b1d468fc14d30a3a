/* SPDX-License-Identifier: MIT */

/* Finds the time in which an event-driven program had nothing to draw, and waited for input. */
#ifndef COMMAND_ANALYSIS_IDLE_H
#define COMMAND_ANALYSIS_IDLE_H

#include "command/analysis/frame_times.h"

/* Marks the frames that hold such a wait, and takes it off their durations. Slow frames must have
 * been marked. Returns whether there were any. */
bool idle_take_out(struct frame_times *times, const struct reader *reader, int64_t window);

#endif
