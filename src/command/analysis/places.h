/* SPDX-License-Identifier: MIT */

/* Where in the program a window's time went: in its stutters, and in its healthy frames. */
#ifndef COMMAND_ANALYSIS_PLACES_H
#define COMMAND_ANALYSIS_PLACES_H

#include "command/analysis/culprit.h"
#include "command/analysis/origin.h"
#include "command/analysis/passes.h"
#include "command/analysis/place.h"

struct traced_stutter {
   const struct stutter *stutter;
   struct place place;
   struct culprit task;
   struct pass_rise *rise; /* of the pass whose work jumped, or NULL */
};

/* Stutters with the same cause and place. */
struct stutter_group {
   const struct traced_stutter *worst;
   uint32_t count;
   double time_lost;
};

/* All zeroes, then each frame, then places_trace(). */
struct places {
   struct code code;
   struct healthy_frames frames;
   struct profile profile;
   ARRAY(struct traced_stutter) stutters; /* in the order of those that it is given */
   ARRAY(struct stutter_group) groups;    /* costliest first */
};

void places_add_frame(struct places *places, const struct frame *frame);

/* Settles each stutter's cause, as its place can tell more than its counters did. */
void places_trace(struct places *places, const struct origin *origin,
                  const struct frame_times *times, struct evidence_reader *source,
                  struct stutters *stutters, bool has_tasks);

void places_finish(struct places *places);

#endif
