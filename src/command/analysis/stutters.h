/* SPDX-License-Identifier: MIT */

/* Gathers slow frames into episodes, and finds each one's cause. */
#ifndef COMMAND_ANALYSIS_STUTTERS_H
#define COMMAND_ANALYSIS_STUTTERS_H

#include "command/analysis/cause.h"
#include "command/analysis/frame_times.h"

/* Slow frames in a row, or a judder: slow frames that keep coming every few frames. */
struct stutter {
   int64_t first_frame, last_frame, worst_frame;
   uint32_t num_frames; /* the slow ones */
   uint32_t period;     /* in frames, at which it or its like recur, or 0 */
   bool is_judder;
   double time;           /* of its start */
   double duration, lost; /* of the slow frames together */

   /* What the verdict rests on: all the frames in a row, or one typical beat of a judder. */
   struct sample frame;
   uint32_t first_index, num_judged; /* where those frames are in the list of frame times */
   struct evidence usual;            /* for as many frames, from their ordinary neighbours */
   struct verdict verdict;
   int64_t earlier_heavy_frame; /* if the verdict's jump is in a frame before these, or 0 */
};

struct stutters {
   ARRAY(struct stutter) list; /* most time lost first; for the caller to free */
   uint32_t num_by_cause[CAUSE_COUNT];
};

void stutters_find(struct stutters *stutters, const struct frame_times *times,
                   struct evidence_reader *source);

/* If rendering is the cause, finds the amount of work that jumped. Call it once the cause is final.
 */
void stutter_find_jump(struct stutter *stutter, const struct frame_times *times,
                       struct evidence_reader *source);

/* How much longer than usual the frames of its verdict took. */
double stutter_delay(const struct stutter *stutter);

#endif
