/* SPDX-License-Identifier: MIT */
#include "command/analysis/frame_times.h"

#include <math.h>
#include <stdlib.h>

#include "command/analysis/idle.h"
#include "command/analysis/pace.h"
#include "command/support/fail.h"
#include "util/clock.h"

#define MIN_FREEZE_NS (500 * NS_PER_MS)

/* Once the long waits for input are out, shorter ones stand out in their turn. */
#define MAX_IDLE_ROUNDS 4

/* With the frames after it that it holds up. */
#define MAX_PROBES_IN_ROW 4

void
frame_times_add(struct frame_times *times, const struct frame *frame)
{
   times->num_frames++;
   if (frame_is_startup(frame->id.number)) {
      times->has_startup = true;
      times->startup = frame->duration;
      return;
   }

   const struct timed_frame timed = {
      .number = frame->id.number,
      .duration = fmax(frame->duration - frame->probe_time, 0),
      .probe_time = (float)frame->probe_time,
      .is_probe = frame->probe_time > 0,
      .is_unfinished = frame->is_unfinished,
   };
   times->num_probes += timed.is_probe;
   must_succeed(array_push(&times->list, timed));
}

/* A process takes a while to die, and we a while to notice, so only a long one tells of a freeze.
 */
static void
add_if_frozen(void *data, const struct frame *frame)
{
   struct frame_times *times = data;

   if (frame->duration >= MIN_FREEZE_NS && !frame_is_startup(frame->id.number)) {
      frame_times_add(times, frame);
      times->num_frames--;
   }
}

static double
nearest_unprobed(const struct frame_times *times, int64_t index, int step)
{
   for (int left = MAX_PROBES_IN_ROW; left && (index += step) >= 0 && index < times->list.count;
        left--) {
      if (!times->list.items[index].is_probe)
         return times->list.items[index].duration;
   }
   return 0;
}

/* A probe's time includes waits that the frame would have made anyway. Without them, a probe in a
 * run of slow frames would look fast, and cut it in two. */
static void
restore_probed_frames(struct frame_times *times)
{
   for (uint32_t i = 0; i < times->list.count; i++) {
      struct timed_frame *frame = &times->list.items[i];

      if (frame->is_probe) {
         double least = fmin(nearest_unprobed(times, i, -1), nearest_unprobed(times, i, 1));
         double restored = fmin(fmax(least - frame->duration, 0), frame->probe_time);

         frame->duration += restored;
         frame->probe_time -= (float)restored;
      }
   }
}

void
frame_times_conclude(struct frame_times *times, const struct reader *reader, int64_t window)
{
   frames_visit_unfinished(reader, window, add_if_frozen, times);
   restore_probed_frames(times);
   pace_mark_slow_frames(times);
   for (int round = 0; round < MAX_IDLE_ROUNDS && idle_take_out(times, reader, window); round++)
      pace_mark_slow_frames(times);
   pace_find_phases(times);
   array_foreach (phase, &times->phases)
      phase->time = (double)reader_integer(
         reader, "SELECT time FROM frames f WHERE f.window = %lld AND frame = %lld",
         (long long)window, (long long)phase->first_frame);

   array_foreach (frame, &times->list) {
      if (frame->is_probe && !frame->is_slow && !frame->is_idle) {
         times->probes_left_out.count++;
         times->probes_left_out.sum += frame->duration + frame->probe_time;
      }
      if (!frame->is_slow && !timed_frame_is_ordinary(frame))
         continue;
      times->active_time += frame->duration;
      times->lost_time += frame->is_slow ? frame->duration - frame->usual : 0;
      if (!frame->is_unfinished)
         distribution_add(&times->durations, frame->duration);
   }
}

double
frame_times_hitch_share(const struct frame_times *times)
{
   return times->active_time > 0 ? times->lost_time / times->active_time : NAN;
}

void
frame_times_finish(struct frame_times *times)
{
   distribution_finish(&times->durations);
   free(times->list.items);
   free(times->phases.items);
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
