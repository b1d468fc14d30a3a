/* SPDX-License-Identifier: MIT */

/* One window's frames as columns, for a chart. If there are too many, a point stands for a run of
 * frames: it keeps the slowest one whole, so that no spike is lost. */
#ifndef COMMAND_ANALYSIS_TIMELINE_H
#define COMMAND_ANALYSIS_TIMELINE_H

#include "command/analysis/windows.h"

/* Enough for an hour at 60 Hz, with the default counters and a few more. */
#define TIMELINE_MAX_NUMBERS 14000000

/* The columns that come before the counters'. */
enum {
   TIMELINE_FRAME,
   TIMELINE_TIME,
   TIMELINE_PROBE_TIME,
   TIMELINE_DURATION,
   TIMELINE_FIRST_COUNTER
};

/* One column of the frames that the next point has so far. */
struct open_point {
   double of_slowest, peak, sum;
   uint32_t count; /* of those with a value */
};

/* Each has a number, or NaN, for each point. The last two are NULL if a point is one frame. */
struct timeline_column {
   double *values; /* in the point's slowest frame */
   double *usual;  /* the mean of its other frames */
   double *peaks;
   struct open_point open;
};

struct timeline {
   int64_t window;
   uint64_t frames_per_point, num_open_frames;
   uint32_t num_points, max_points;
   uint32_t num_columns;
   struct timeline_column *columns;
};

/* For a caller that reads the frames anyway. `window` may be NULL. Start-up is left out. */
void timeline_init(struct timeline *timeline, const struct reader *reader,
                   const struct window *window);
void timeline_add(struct timeline *timeline, const struct frame *frame);

/* After the last frame, whose point may not be full. */
void timeline_close_point(struct timeline *timeline);

/* Reads them too, into one share of the room. */
void timeline_read(struct timeline *timeline, const struct reader *reader,
                   const struct window *window, bool with_counters, uint64_t max_numbers);

void timeline_finish(struct timeline *timeline);

#endif
