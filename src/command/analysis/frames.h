/* SPDX-License-Identifier: MIT */

/* The one reader of frames, and of the work that is in none. It keeps to the reader's range. */
#ifndef COMMAND_ANALYSIS_FRAMES_H
#define COMMAND_ANALYSIS_FRAMES_H

#include "command/recording/reader.h"

struct frame_id {
   int64_t window;
   int64_t number;
};

/* The columns of a frame's `row`. */
enum {
   FRAME_WINDOW,
   FRAME_NUMBER,
   FRAME_CONTEXT,
   FRAME_THREAD,
   FRAME_TIME,
   FRAME_DURATION,
   FRAME_KIND, /* of other work */
   FRAME_PROBE,
   FRAME_FIRST_COUNTER /* of those that are wanted */
};

struct frame {
   struct frame_id id;
   double time;
   double duration;
   double probe_time;    /* what probing added to a probe frame, and 0 for any other */
   const double *values; /* as the reader's counters; NaN where one is missing or not wanted */
   bool is_unfinished;   /* the program ended in it */
   sqlite3_stmt *row;    /* for the other columns, and for integers past 2^53 exactly */
};

/* Which rows to read. All zeroes is every frame of every window, with every counter. */
struct frame_query {
   int64_t window;
   const bool *wanted;    /* as the reader's counters */
   const char *condition; /* SQL */
};

/* For `wanted`, where only the times are. */
extern const bool no_counters[MAX_COLUMNS];

/* The frame lasts until the visitor returns. */
typedef void frame_visitor(void *data, const struct frame *frame);

/* Visits the frames of one window after another, in order. */
void frames_visit(const struct reader *reader, struct frame_query query, frame_visitor *visit,
                  void *data);

/* Visits rows of other work as if they were frames. Their times may be NaN. */
void frames_visit_other_work(const struct reader *reader, struct frame_query query,
                             frame_visitor *visit, void *data);

/* Visits the window's unfinished frame, if the program was cut off in one. */
void frames_visit_unfinished(const struct reader *reader, int64_t window, frame_visitor *visit,
                             void *data);

/* Visits one frame, finished or not. */
void frames_visit_one(const struct reader *reader, struct frame_id id, frame_visitor *visit,
                      void *data);

/* A window's first frame holds all that the program did to get going, so it is like no other. */
static inline bool
frame_is_startup(double number)
{
   return number == 0;
}

#endif
