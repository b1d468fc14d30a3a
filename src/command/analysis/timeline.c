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
add_to_run(struct timeline_column *column, uint32_t point, double value, bool is_first)
{
   bool has_slowest = !isnan(column->values[point]);

   if (is_first)
      column->sum = column->count = 0;
   if (!isnan(value)) {
      column->sum += value;
      column->count++;
      if (!(value <= column->peaks[point]))
         column->peaks[point] = value;
   }
   column->usual[point] =
      (column->sum - (has_slowest ? column->values[point] : 0)) / (column->count - has_slowest);
}

void
timeline_add(struct timeline *timeline, const struct frame *frame)
{
   uint32_t point = timeline->num_frames / timeline->frames_per_point;

   if (frame_is_startup(frame->id.number) || point >= timeline->max_points)
      return;

   const double own[] = {
      [TIMELINE_FRAME] = (double)frame->id.number,
      [TIMELINE_TIME] = frame->time,
      [TIMELINE_PROBE_TIME] = frame->probe_time,
      [TIMELINE_DURATION] = frame->duration,
   };
   const struct timeline_column *columns = timeline->columns;
   bool is_first = timeline->num_frames++ % timeline->frames_per_point == 0;

   /* A probe frame is slow by our doing. */
   bool is_slowest = is_first || frame->duration - frame->probe_time >
                                    columns[TIMELINE_DURATION].values[point] -
                                       columns[TIMELINE_PROBE_TIME].values[point];

   timeline->num_points = point + 1;
   for (uint32_t i = 0; i < timeline->num_columns; i++) {
      struct timeline_column *column = &timeline->columns[i];
      double value =
         i < TIMELINE_FIRST_COUNTER ? own[i] : frame->values[i - TIMELINE_FIRST_COUNTER];

      if (is_slowest)
         column->values[point] = value;
      if (column->peaks)
         add_to_run(column, point, value, is_first);
   }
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
