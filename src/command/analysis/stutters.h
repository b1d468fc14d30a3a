/* SPDX-License-Identifier: MIT */

/* Finds the frames that stand out from their neighbours on both sides, as they stream past. */
#ifndef COMMAND_ANALYSIS_STUTTERS_H
#define COMMAND_ANALYSIS_STUTTERS_H

#include "command/analysis/bound.h"
#include "command/analysis/cause.h"

struct sample {
   struct frame_id id;
   int64_t context;
   int64_t thread;
   bool is_unfinished;
   double time;
   struct evidence evidence;
};

struct stutter {
   struct sample frame;
   struct evidence usual; /* the mean of its calm neighbours */
   struct verdict verdict;
};

struct stutters {
   ARRAY(struct stutter) list; /* for the caller to free */
   uint32_t num_by_cause[CAUSE_COUNT];
};

struct stutter_search {
   struct stutters *found;
   struct bound_votes *votes; /* of the frames that are no stutters */
   struct evidence_columns columns;

   /* The latest frames. */
   struct sample ring[64];
   int64_t num_taken;
   int64_t num_judged;
};

void stutter_search_init(struct stutter_search *search, const struct reader *reader,
                         struct stutters *found, struct bound_votes *votes);
void stutter_search_add(struct stutter_search *search, const struct frame *frame);

/* Judges the last frames, and sorts the stutters by their delay, worst first. */
void stutter_search_finish(struct stutter_search *search);

/* How much longer than usual the frame took. */
double stutter_delay(const struct stutter *stutter);

#endif
