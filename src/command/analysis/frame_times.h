/* SPDX-License-Identifier: MIT */

/* How long the frames of one window took, which were slow, and what was usual around them.
 * All zeroes, then each frame in order, then frame_times_conclude(). */
#ifndef COMMAND_ANALYSIS_FRAME_TIMES_H
#define COMMAND_ANALYSIS_FRAME_TIMES_H

#include "command/analysis/distribution.h"
#include "command/analysis/frames.h"
#include "command/analysis/measure.h"

struct timed_frame {
   int64_t number;
   double duration; /* without what probing or idling added */
   float usual;
   float probe_time;
   bool is_slow;
   bool is_probe;
   bool is_idle; /* the program waited for input in it */
   bool is_unfinished;
};

/* A stretch of frames with one usual duration. */
struct scene_phase {
   int64_t first_frame;
   uint64_t num_frames;
   double median;
   double time; /* of its start */
};

struct frame_times {
   uint64_t num_frames; /* with start-up, probes and idle ones */
   uint64_t num_probes;
   struct total probes_left_out; /* of `durations`, with their whole time */
   bool has_startup;
   double startup;

   ARRAY(struct timed_frame) list; /* after start-up */
   ARRAY(struct scene_phase) phases;
   uint64_t num_idle;
   double idle_time;
   double lost_time; /* to slow frames */
   double active_time;

   /* Probe frames and idle ones are here only if they were slow even so. */
   struct distribution durations;
};

void frame_times_add(struct frame_times *times, const struct frame *frame);
void frame_times_conclude(struct frame_times *times, const struct reader *reader, int64_t window);
void frame_times_finish(struct frame_times *times);

/* NaN without a frame. The 1% low is the rate over the slowest hundredth of the frames. */
double frame_times_fps(const struct frame_times *times);
double frame_times_low_fps(const struct frame_times *times);

/* The share of the time that was lost to stutters, from 0 to 1. NaN without a frame. */
double frame_times_hitch_share(const struct frame_times *times);

static inline bool
timed_frame_is_ordinary(const struct timed_frame *frame)
{
   return !frame->is_slow && !frame->is_probe && !frame->is_idle;
}

#endif
