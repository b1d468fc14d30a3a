/* SPDX-License-Identifier: MIT */
#include "command/analysis/timeline.h"

#include <math.h>
#include <stdlib.h>

#include "command/support/fail.h"
#include "util/macros.h"

#define MAX_POINTS 250000

/* A point that stands for several frames takes three numbers where a frame takes one. */
#define THINNED_SHARE 6

static double *
create_numbers(uint32_t count)
{
   double *numbers = must_allocate(malloc((count + 1) * sizeof(*numbers)));

   for (uint32_t i = 0; i < count; i++)
      numbers[i] = NAN;
   return numbers;
}

static void
add_to_open_point(struct open_point *open, double value, bool is_slowest)
{
   if (is_slowest)
      open->of_slowest = value;
   if (!isnan(value)) {
      open->peak = open->count++ ? MAX2(open->peak, value) : value;
      open->sum += value;
   }
}

void
timeline_close_point(struct timeline *timeline)
{
   if (!timeline->num_open_frames)
      return;

   uint32_t point = timeline->num_points++;
   timeline->num_open_frames = 0;
   for (uint32_t i = 0; i < timeline->num_columns; i++) {
      struct timeline_column *column = &timeline->columns[i];
      const struct open_point open = column->open;
      bool has_slowest = !isnan(open.of_slowest);

      column->values[point] = open.of_slowest;
      if (column->peaks && open.count) {
         column->peaks[point] = open.peak;
         column->usual[point] =
            (open.sum - (has_slowest ? open.of_slowest : 0)) / (open.count - has_slowest);
      }
      column->open = (struct open_point){0};
   }
}

void
timeline_add(struct timeline *timeline, const struct frame *frame)
{
   if (frame_is_startup(frame->id.number) || timeline->num_points == timeline->max_points)
      return;

   const double own[] = {
      [TIMELINE_FRAME] = (double)frame->id.number,
      [TIMELINE_TIME] = frame->time,
      [TIMELINE_PROBE_TIME] = frame->probe_time,
      [TIMELINE_DURATION] = frame->duration,
   };
   struct timeline_column *columns = timeline->columns;

   /* A probe frame is slow by our doing. */
   bool is_slowest =
      !timeline->num_open_frames++ ||
      frame->duration - frame->probe_time >
         columns[TIMELINE_DURATION].open.of_slowest - columns[TIMELINE_PROBE_TIME].open.of_slowest;

   for (uint32_t i = 0; i < timeline->num_columns; i++)
      add_to_open_point(&columns[i].open,
                        i < TIMELINE_FIRST_COUNTER ? own[i]
                                                   : frame->values[i - TIMELINE_FIRST_COUNTER],
                        is_slowest);
   if (timeline->num_open_frames == timeline->frames_per_point)
      timeline_close_point(timeline);
}

static void
make_room(struct timeline *timeline, const struct reader *reader, const struct window *window,
          bool with_counters, uint64_t max_numbers)
{
   uint32_t num_columns = TIMELINE_FIRST_COUNTER + (with_counters ? reader->counters.count : 0);
   uint64_t num_frames = window ? window->num_frames : 0;
   uint64_t room = MAX2(MIN2(max_numbers / num_columns, MAX_POINTS), THINNED_SHARE);
   uint64_t frames_per_point =
      num_frames <= room ? 1 : (num_frames - 1) / (room / THINNED_SHARE) + 1;

   *timeline = (struct timeline){
      .window = window ? window->id : 0,
      .frames_per_point = frames_per_point,
      .max_points = (num_frames + frames_per_point - 1) / frames_per_point,
      .num_columns = num_columns,
      .columns = must_allocate(calloc(num_columns, sizeof(*timeline->columns))),
   };
   for (uint32_t i = 0; i < num_columns; i++) {
      timeline->columns[i].values = create_numbers(timeline->max_points);
      if (frames_per_point > 1 && i >= TIMELINE_DURATION) {
         timeline->columns[i].usual = create_numbers(timeline->max_points);
         timeline->columns[i].peaks = create_numbers(timeline->max_points);
      }
   }
}

void
timeline_init(struct timeline *timeline, const struct reader *reader, const struct window *window)
{
   make_room(timeline, reader, window, true, TIMELINE_MAX_NUMBERS);
}

static void
add_frame(void *timeline, const struct frame *frame)
{
   timeline_add(timeline, frame);
}

void
timeline_read(struct timeline *timeline, const struct reader *reader, const struct window *window,
              bool with_counters, uint64_t max_numbers)
{
   make_room(timeline, reader, window, with_counters, max_numbers);
   if (window)
      frames_visit(reader, (struct frame_query){window->id, with_counters ? NULL : no_counters},
                   add_frame, timeline);
   timeline_close_point(timeline);
}

void
timeline_finish(struct timeline *timeline)
{
   for (uint32_t i = 0; i < timeline->num_columns; i++) {
      free(timeline->columns[i].values);
      free(timeline->columns[i].usual);
      free(timeline->columns[i].peaks);
   }
   free(timeline->columns);
}
