/* SPDX-License-Identifier: MIT */

/* Tells slow frames from a lasting change of pace, by their durations alone. */
#ifndef COMMAND_ANALYSIS_PACE_H
#define COMMAND_ANALYSIS_PACE_H

#include "command/analysis/frame_times.h"

/* Whether a duration is nearer, as a ratio, to the first pace than to the second. */
static inline bool
is_nearer_pace(double duration, double first, double second)
{
   return (duration * duration < first * second) == (first < second);
}

/* Sets each frame's `usual` and `is_slow`. */
void pace_mark_slow_frames(struct frame_times *times);

/* Fills `phases`. A phase that is really a long freeze has its frames marked slow instead. */
void pace_find_phases(struct frame_times *times);

#endif
