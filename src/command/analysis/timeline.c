/* SPDX-License-Identifier: MIT */
#include "command/analysis/timeline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"

/* How many numbers a timeline may hold, so that it is as small with many counters as with few. */
#define MAX_NUMBERS 360000
#define NUMBERS_PER_POINT_BESIDE_COUNTERS 6

void
timeline_init(struct timeline *timeline, const struct reader *reader, const struct window *window)
{
   uint64_t max_points = MAX_NUMBERS / (NUMBERS_PER_POINT_BESIDE_COUNTERS + reader->counters.count);
   uint64_t num_frames = window ? window->num_frames : 0;

   /* Once there are peaks, there are twice as many numbers. */
   *timeline = (struct timeline){
      .num_counters = reader->counters.count,
      .frames_per_point = num_frames <= max_points ? 1 : (2 * num_frames - 1) / max_points + 1,
   };
}

static struct point *
open_point(struct timeline *timeline)
{
   uint32_t count = timeline->points.count;

   if (count && timeline->points.items[count - 1].num_frames < timeline->frames_per_point)
      return &timeline->points.items[count - 1];

   struct point point = {
      .peaks = must_allocate(calloc(2 * timeline->num_counters + 1, sizeof(double))),
   };
   for (uint32_t i = 0; i < timeline->num_counters; i++)
      point.peaks[i] = NAN;
   must_succeed(array_push(&timeline->points, point));
   return &timeline->points.items[count];
}

void
timeline_add(struct timeline *timeline, const struct frame *frame)
{
   struct point *point = open_point(timeline);

   if (!point->num_frames++ || frame->duration > point->slowest.duration) {
      point->slowest = *frame;
      point->context = sqlite3_column_int64(frame->row, FRAME_CONTEXT);
      point->slowest.values = memcpy(point->peaks + timeline->num_counters, frame->values,
                                     timeline->num_counters * sizeof(double));
   }
   point->total_duration += frame->duration;
   for (uint32_t i = 0; i < timeline->num_counters; i++) {
      if (frame->values[i] > point->peaks[i] || isnan(point->peaks[i]))
         point->peaks[i] = frame->values[i];
   }
}

void
timeline_finish(struct timeline *timeline)
{
   array_foreach (point, &timeline->points)
      free(point->peaks);
   free(timeline->points.items);
}
