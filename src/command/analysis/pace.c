/* SPDX-License-Identifier: MIT */
#include "command/analysis/pace.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"
#include "protocol/probes.h"
#include "util/clock.h"

/* The level at a frame is a percentile of the frames around it. It is below the median, so that it
 * is that of the fast frames when every second one is slow. A run of up to 36 slow frames does not
 * move it, and a longer one is a phase. */
#define WINDOW 61
#define LEVEL_PERCENTILE 40
#define FLOOR_PERCENTILE 10

/* That percentile follows a step up a few frames late, so a frame is also held against the levels
 * this far to each side. */
#define STEP_REACH 12

#define MIN_FRAMES 5

/* A missed refresh doubles a frame. */
#define MIN_RATIO 1.5

/* Frames that vary by themselves must stand out by this many times the distance from the floor to
 * the level, which is about a standard deviation. Three times the level always stands out. */
#define MIN_SPREADS 5
#define SURE_RATIO 3

/* No display is faster than 360 Hz. A program that is has no refresh to miss, and its player sees
 * only a frame that outlasts one at 120 Hz. */
#define FASTEST_REFRESH_NS (2.5 * NS_PER_MS)
#define SHORTEST_VISIBLE_NS (NS_PER_S / 120.0)

#define PHASE_RATIO 1.3

/* Frames this long are no scene that can be played, unless they go on and on. */
#define FROZEN_NS (100.0 * NS_PER_MS)
#define MAX_FROZEN_FRAMES 150

struct level {
   float usual, spread;
};

/* The list is padded with infinities, since the compiler only vectorizes a loop of a round length.
 */
#define SORTED_SIZE 64

static unsigned
place_of(const float *sorted, float value)
{
   unsigned place = 0;

   for (unsigned i = 0; i < SORTED_SIZE; i++)
      place += sorted[i] < value;
   return place;
}

static struct level *
find_levels(const struct frame_times *times)
{
   const struct timed_frame *frames = times->list.items;
   uint32_t count = times->list.count, next = 0;
   struct level *levels = must_allocate(calloc(count, sizeof(*levels)));
   float sorted[SORTED_SIZE];
   unsigned size = 0;

   for (unsigned i = 0; i < SORTED_SIZE; i++)
      sorted[i] = INFINITY;

   for (uint32_t i = 0; i < count; i++) {
      for (; next < count && (size < WINDOW || next <= i + WINDOW / 2); next++) {
         if (size == WINDOW) {
            unsigned old = place_of(sorted, (float)frames[next - WINDOW].duration);

            memmove(sorted + old, sorted + old + 1, (size-- - old) * sizeof(*sorted));
         }

         unsigned place = place_of(sorted, (float)frames[next].duration);
         memmove(sorted + place + 1, sorted + place, (size++ - place) * sizeof(*sorted));
         sorted[place] = (float)frames[next].duration;
      }
      levels[i].usual = sorted[percentile_index(size, LEVEL_PERCENTILE)];
      levels[i].spread = levels[i].usual - sorted[percentile_index(size, FLOOR_PERCENTILE)];
   }
   return levels;
}

static bool
stands_out(double duration, double usual, double spread)
{
   if (usual < FASTEST_REFRESH_NS && duration < SHORTEST_VISIBLE_NS)
      return false;
   return duration >= MIN_RATIO * usual &&
          duration >= MIN2(usual + MIN_SPREADS * spread, SURE_RATIO * usual);
}

/* Beside a step, the floor is one scene's and the level another's, which is no jitter. That lasts
 * for under half a window. */
static double
spread_at(const struct level *levels, uint32_t count, uint32_t index)
{
   return median_of_three(levels[index - MIN2(index, WINDOW / 2)].spread, levels[index].spread,
                          levels[MIN2(index + WINDOW / 2, count - 1)].spread);
}

/* Slow frames that last until the recording ends may be the start of a heavier scene. */
static void
excuse_last_frames(struct frame_times *times)
{
   struct timed_frame *end = times->list.items + times->list.count, *first = end;

   while (first > times->list.items && first[-1].is_slow && first[-1].duration < FROZEN_NS)
      first--;
   if (end - first > 1) {
      for (; first < end; first++)
         first->is_slow = false;
   }
}

void
pace_mark_slow_frames(struct frame_times *times)
{
   uint32_t count = times->list.count;

   if (!count)
      return;

   struct level *levels = find_levels(times);
   for (uint32_t i = 0; i < count; i++) {
      struct timed_frame *frame = &times->list.items[i];
      float before = levels[i - MIN2(i, STEP_REACH)].usual;
      float after = levels[MIN2(i + STEP_REACH, count - 1)].usual;
      float highest = MAX2(levels[i].usual, MAX2(before, after));

      frame->usual = levels[i].usual;
      frame->is_slow =
         count >= MIN_FRAMES && stands_out(frame->duration, highest, spread_at(levels, count, i));
      if (frame->is_unfinished && !frame->is_idle) {
         frame->usual = i ? levels[i - 1].usual : 0;
         frame->usual = frame->usual < frame->duration ? frame->usual : 0;
         frame->is_slow = frame->duration >= SURE_RATIO * frame->usual;
      }
   }
   free(levels);
   excuse_last_frames(times);
}

static bool
differ(double a, double b)
{
   return paces_differ(a, b, PHASE_RATIO);
}

/* The level moves a few frames off the step. This is the place near `guess` with the fewest frames
 * on the wrong side of it. */
static uint32_t
find_step(const struct frame_times *times, uint32_t earliest, uint32_t guess, double old,
          double next)
{
   uint32_t best = MAX2(earliest, guess - MIN2(guess, STEP_REACH));
   uint32_t end = MIN2(guess + STEP_REACH, times->list.count);
   int num_like_old = 0, most = 0;

   for (uint32_t i = best; i < end; i++) {
      num_like_old += is_nearer_pace(times->list.items[i].duration, old, next) ? 1 : -1;
      if (num_like_old > most) {
         most = num_like_old;
         best = i + 1;
      }
   }
   return MIN2(best, times->list.count - 1);
}

static double
median_of(const struct timed_frame *first, const struct timed_frame *end)
{
   struct distribution durations = {0};

   for (; first < end; first++) {
      if (timed_frame_is_ordinary(first))
         distribution_add(&durations, first->duration);
   }

   double median = durations.count ? distribution_percentile(&durations, 50) : NAN;
   distribution_finish(&durations);
   return median;
}

static void
add_phase(struct frame_times *times, uint32_t first, uint32_t end, double next_level)
{
   struct timed_frame *frames = times->list.items;
   struct scene_phase phase = {frames[first].number, end - first,
                               median_of(frames + first, frames + end)};
   uint32_t num_phases = times->phases.count;
   double last_median = num_phases ? times->phases.items[num_phases - 1].median : 0;
   double around = num_phases && next_level > 0 ? fmax(last_median, next_level) : INFINITY;
   bool is_freeze = phase.median >= FROZEN_NS && phase.median >= SURE_RATIO * around &&
                    phase.num_frames <= MAX_FROZEN_FRAMES;

   for (uint32_t i = first; is_freeze && i < end; i++) {
      frames[i].usual = (float)around;
      frames[i].is_slow = stands_out(frames[i].duration, around, 0);
   }

   /* The level is still the lighter scene's for some frames after a step up. */
   for (uint32_t i = first; !is_freeze && first && i < MIN2(end, first + STEP_REACH); i++) {
      if (frames[i].is_slow && frames[i].usual < phase.median && phase.median < frames[i].duration)
         frames[i].usual = (float)phase.median;
   }
   if (num_phases && (is_freeze || !differ(last_median, phase.median)))
      times->phases.items[num_phases - 1].num_frames += phase.num_frames;
   else if (!isnan(phase.median))
      must_succeed(array_push(&times->phases, phase));
}

void
pace_find_phases(struct frame_times *times)
{
   const struct timed_frame *frames = times->list.items;
   uint32_t count = times->list.count, first = 0;

   if (!count)
      return;

   double level = frames[0].usual;
   for (uint32_t i = WINDOW / 2; i + STEP_REACH < count; i++) {
      double next = frames[i + STEP_REACH].usual;

      if (!differ(level, frames[i].usual) || !differ(level, next))
         continue;

      uint32_t step = find_step(times, first + 1, i, level, next);
      add_phase(times, first, step, next);
      first = step;
      level = next;
      i += STEP_REACH;
   }
   add_phase(times, first, count, 0);
}
