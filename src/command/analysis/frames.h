/* SPDX-License-Identifier: MIT */
#ifndef COMMAND_ANALYSIS_FRAMES_H
#define COMMAND_ANALYSIS_FRAMES_H

#include "command/recording/reader.h"

struct frame_id {
   int64_t context;
   int64_t number;
};

/* The columns of a frame's `row`. */
enum {
   FRAME_CONTEXT,
   FRAME_NUMBER,
   FRAME_THREAD,
   FRAME_TIME,
   FRAME_DURATION,
   FRAME_FIRST_COUNTER
};

struct frame {
   struct frame_id id;
   double position; /* as its number, but later contexts go on where the one before ended */
   double time;
   double duration;
   const double *values; /* as the reader's counters; NaN where one is missing */
   sqlite3_stmt *row;    /* for exports, which need integers past 2^53 exactly */
};

/* The frame lasts until the visitor returns. */
typedef void frame_visitor(void *data, const struct frame *frame);

/* Visits the frames of one context after another, in order. */
void frames_visit(const struct reader *reader, frame_visitor *visit, void *data);

/* Visits one frame, whose position is then unknown. */
void frames_visit_one(const struct reader *reader, struct frame_id id, frame_visitor *visit,
                      void *data);

uint64_t frames_count(const struct reader *reader);

/* A context's first frame holds all that the program did to get going, so it is like no other. */
static inline bool
frame_is_startup(double number)
{
   return number == 0;
}

#endif
