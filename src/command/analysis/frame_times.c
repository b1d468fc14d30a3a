/* SPDX-License-Identifier: MIT */
#include "command/analysis/frame_times.h"

#include <math.h>

#include "util/clock.h"
#include "util/macros.h"

void
frame_times_add(struct frame_times *times, const struct frame *frame)
{
   times->num_frames++;
   if (frame_is_startup(frame->id.number)) {
      times->has_startup = true;
      times->startup = frame->duration;
   } else if (frame->probe_time > 0) {
      times->num_probes++;
   } else {
      distribution_add(&times->durations, frame->duration);
   }
}

void
frame_times_finish(struct frame_times *times)
{
   distribution_finish(&times->durations);
}

double
frame_times_fps(const struct frame_times *times)
{
   return times->durations.count ? NS_PER_S / MAX2(distribution_mean(&times->durations), 1) : NAN;
}

double
frame_times_low_fps(const struct frame_times *times)
{
   return times->durations.count ? NS_PER_S / MAX2(distribution_top_mean(&times->durations, 1), 1)
                                 : NAN;
}
