/* SPDX-License-Identifier: MIT */
#include "command/analysis/stutters.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"
#include "protocol/probes.h"

#define NEIGHBOURS_PER_SIDE 8
#define MAX_NEIGHBOUR_DISTANCE 64

/* Beats that come this close, this many times, are felt as one unevenness. */
#define MAX_JUDDER_PERIOD 6
#define MIN_JUDDER_BEATS 8

/* A beat that loses this many times what the others do has a cause of its own. */
#define MAX_BEAT_RATIO 4

/* Stutters that are further apart are listed one by one, and share a period from this many on. */
#define MIN_RECURRENCES 5

/* Slow frames in a row, as indices of the list. */
struct beat {
   uint32_t first, count;
   double lost;
};

struct search {
   struct stutters *stutters;
   const struct frame_times *times;
   struct evidence_reader *source;
   ARRAY(struct beat) beats;
};

/* Leaves out the wait for input or for a probe, which the frame's duration already lacks. */
static struct sample
read_frame(const struct search *search, uint32_t index)
{
   const struct timed_frame *frame = &search->times->list.items[index];
   struct sample sample = evidence_read(search->source, frame->number);
   double *of = sample.evidence.of, left_out = of[EVIDENCE_DURATION] - frame->duration;

   if (frame->is_idle)
      sample.time += left_out;
   of[EVIDENCE_OFF_CPU_TIME] -= left_out;
   of[EVIDENCE_DURATION] = frame->duration;
   return sample;
}

static void
find_usual(const struct search *search, struct beat beat, struct evidence *usual)
{
   double sums[EVIDENCE_COUNT] = {0}, counts[EVIDENCE_COUNT] = {0};

   for (int step = -1; step <= 1; step += 2) {
      int64_t index = step < 0 ? beat.first : beat.first + beat.count - 1;

      for (int found = 0, left = MAX_NEIGHBOUR_DISTANCE; found < NEIGHBOURS_PER_SIDE && left--;) {
         if ((index += step) < 0 || index >= search->times->list.count)
            break;

         const struct timed_frame *frame = &search->times->list.items[index];
         if (frame->is_slow || frame->is_probe)
            continue;

         const struct sample sample = read_frame(search, index);
         for (int item = 0; item < EVIDENCE_COUNT; item++) {
            sums[item] += isnan(sample.evidence.of[item]) ? 0 : sample.evidence.of[item];
            counts[item] += !isnan(sample.evidence.of[item]);
         }
         found++;
      }
   }
   for (int item = 0; item < EVIDENCE_COUNT; item++)
      usual->of[item] = counts[item] ? beat.count * sums[item] / counts[item] : NAN;
   if (!counts[EVIDENCE_DURATION])
      usual->of[EVIDENCE_DURATION] = beat.count * search->times->list.items[beat.first].usual;
}

/* A GPU renders a frame while the next two are made, so it is they that wait for a heavy one. */
static void
find_earlier_jump(const struct search *search, struct stutter *stutter)
{
   uint32_t first = stutter->first_index, reach = MIN2(first, FRAMES_IN_FLIGHT);
   const struct beat widened = {first - reach, stutter->num_judged + reach};
   struct evidence usual;

   find_usual(search, widened, &usual);
   for (int item = 0; item < EVIDENCE_COUNT; item++)
      usual.of[item] /= widened.count;

   for (uint32_t index = first; index-- > widened.first && !stutter->verdict.jump_ratio;) {
      const struct sample earlier = read_frame(search, index);

      /* A slow frame has had its own verdict. */
      if (search->times->list.items[index].is_slow)
         return;
      cause_find_jump(&stutter->verdict, &earlier.evidence, &usual);
      if (stutter->verdict.jump_ratio)
         stutter->earlier_heavy_frame = earlier.id.number;
   }
}

void
stutter_find_jump(struct stutter *stutter, const struct frame_times *times,
                  struct evidence_reader *source)
{
   enum cause cause = stutter->verdict.cause;

   if (cause > CAUSE_UPLOAD && cause != CAUSE_OFF_CPU)
      cause_find_jump(&stutter->verdict, &stutter->frame.evidence, &stutter->usual);
   if (!stutter->verdict.jump_ratio &&
       (cause == CAUSE_SWAP || cause == CAUSE_GPU_WAIT || cause == CAUSE_READBACK))
      find_earlier_jump(&(struct search){.times = times, .source = source}, stutter);
}

static void
judge(const struct search *search, struct beat beat, struct stutter *stutter)
{
   stutter->first_index = beat.first;
   stutter->num_judged = beat.count;
   stutter->frame = read_frame(search, beat.first);
   for (uint32_t i = 1; i < beat.count; i++) {
      const struct sample next = read_frame(search, beat.first + i);

      stutter->frame.is_unfinished = next.is_unfinished;
      for (int item = 0; item < EVIDENCE_COUNT; item++)
         stutter->frame.evidence.of[item] += next.evidence.of[item];
   }
   find_usual(search, beat, &stutter->usual);
   stutter->verdict = cause_find(&stutter->frame.evidence, &stutter->usual);
}

/* `beats` are in order of time, and `typical` is among them. */
static void
add_stutter(struct search *search, const struct beat *beats, uint32_t count, struct beat typical,
            uint32_t period)
{
   const struct timed_frame *frames = search->times->list.items, *worst = &frames[beats->first];
   struct stutter stutter = {
      .first_frame = worst->number, .period = period, .is_judder = count > 1};

   for (const struct beat *beat = beats; beat < beats + count; beat++) {
      for (const struct timed_frame *frame = frames + beat->first;
           frame < frames + beat->first + beat->count; frame++) {
         worst = frame->duration > worst->duration ? frame : worst;
         stutter.duration += frame->duration;
         stutter.last_frame = frame->number;
      }
      stutter.num_frames += beat->count;
      stutter.lost += beat->lost;
   }
   stutter.worst_frame = worst->number;
   stutter.time = read_frame(search, beats->first).time;
   judge(search, typical, &stutter);

   must_succeed(array_push(&search->stutters->list, stutter));
   search->stutters->num_by_cause[stutter.verdict.cause]++;
}

static void
gather_beats(struct search *search)
{
   const struct timed_frame *frames = search->times->list.items;

   for (uint32_t i = 0; i < search->times->list.count; i++) {
      if (!frames[i].is_slow)
         continue;

      /* A frame that never ended has no counters of its thread, so it stays apart. */
      if (!i || !frames[i - 1].is_slow || frames[i].number != frames[i - 1].number + 1 ||
          frames[i].is_unfinished || frames[i].is_idle)
         must_succeed(array_push(&search->beats, (struct beat){i}));

      struct beat *beat = &search->beats.items[search->beats.count - 1];
      beat->count++;
      beat->lost += frames[i].duration - frames[i].usual;
   }
}

/* In frames, from the beat before. */
static int64_t
interval_before(const struct search *search, uint32_t index)
{
   const struct timed_frame *frames = search->times->list.items;
   const struct beat *beat = &search->beats.items[index];

   return frames[beat->first].number - frames[beat[-1].first].number;
}

/* Where a judder that starts at this beat ends. One beat may fall below the threshold. */
static uint32_t
end_of_judder(const struct search *search, uint32_t first)
{
   uint32_t end = first + 1;

   while (end < search->beats.count &&
          (interval_before(search, end) <= MAX_JUDDER_PERIOD ||
           (interval_before(search, end) <= 2 * (int64_t)MAX_JUDDER_PERIOD && end > first + 1 &&
            interval_before(search, end - 1) <= MAX_JUDDER_PERIOD)))
      end++;
   return end;
}

static int
least_lost_first(const void *left, const void *right)
{
   return COMPARE(((const struct beat *)left)->lost, ((const struct beat *)right)->lost);
}

static void
add_judder(struct search *search, uint32_t first, uint32_t end)
{
   uint32_t count = end - first, num_kept = 0, period = 1, intervals[MAX_JUDDER_PERIOD + 1] = {0};
   struct beat *beats = must_allocate(calloc(count, sizeof(*beats)));

   memcpy(beats, search->beats.items + first, count * sizeof(*beats));
   qsort(beats, count, sizeof(*beats), least_lost_first);

   const struct beat typical = beats[percentile_index(count, 50)];
   for (uint32_t i = first; i < end; i++) {
      const struct beat *beat = &search->beats.items[i];
      int64_t interval = i > first ? interval_before(search, i) : INT64_MAX;

      if (interval <= MAX_JUDDER_PERIOD && ++intervals[interval] > intervals[period])
         period = interval;
      if (beat->lost > MAX_BEAT_RATIO * typical.lost)
         add_stutter(search, beat, 1, *beat, 0);
      else
         beats[num_kept++] = *beat;
   }
   add_stutter(search, beats, num_kept, typical, period);
   free(beats);
}

/* The interval at which this beat and enough around it recur, or 0. */
static uint32_t
find_period(const struct search *search, uint32_t index)
{
   for (uint32_t seed = MAX2(index, 1); seed <= index + 1 && seed < search->beats.count; seed++) {
      int64_t period = interval_before(search, seed);
      uint32_t low = seed, high = seed;

      while (high - low + 2 < MIN_RECURRENCES && low > 1 &&
             interval_before(search, low - 1) == period)
         low--;
      while (high - low + 2 < MIN_RECURRENCES && high + 1 < search->beats.count &&
             interval_before(search, high + 1) == period)
         high++;
      if (high - low + 2 >= MIN_RECURRENCES)
         return period;
   }
   return 0;
}

static int
worst_first(const void *left, const void *right)
{
   const struct stutter *a = left, *b = right;

   return a->lost != b->lost ? COMPARE(b->lost, a->lost) : COMPARE(a->first_frame, b->first_frame);
}

void
stutters_find(struct stutters *stutters, const struct frame_times *times,
              struct evidence_reader *source)
{
   struct search search = {stutters, times, source};

   *stutters = (struct stutters){0};
   gather_beats(&search);
   for (uint32_t i = 0; i < search.beats.count;) {
      uint32_t end = end_of_judder(&search, i);
      const struct beat *beat = &search.beats.items[i];

      if (end - i >= MIN_JUDDER_BEATS) {
         add_judder(&search, i, end);
         i = end;
      } else {
         add_stutter(&search, beat, 1, *beat, find_period(&search, i++));
      }
   }
   free(search.beats.items);
   if (stutters->list.count)
      qsort(stutters->list.items, stutters->list.count, sizeof(struct stutter), worst_first);
}

double
stutter_delay(const struct stutter *stutter)
{
   return stutter->frame.evidence.of[EVIDENCE_DURATION] - stutter->usual.of[EVIDENCE_DURATION];
}
