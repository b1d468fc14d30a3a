/* SPDX-License-Identifier: MIT */

/* All that a report says of a recording. */
#ifndef COMMAND_ANALYSIS_FINDINGS_H
#define COMMAND_ANALYSIS_FINDINGS_H

#include "command/analysis/bound.h"
#include "command/analysis/origin.h"
#include "command/analysis/pass_counters.h"
#include "command/analysis/passes.h"
#include "command/analysis/places.h"
#include "command/analysis/ranking.h"
#include "command/analysis/stutters.h"
#include "command/analysis/timeline.h"

struct findings {
   struct origin origin;
   struct frame_times frames;
   struct bound_verdict bound;
   struct stutters stutters;
   struct places places;
   struct passes passes, programs;
   struct pass_counters pass_counters;
   struct ranking spans;
};

/* Makes `timeline` on the way, unless it is NULL. */
void findings_init(struct findings *findings, const struct reader *reader,
                   struct window_choice choice, struct timeline *timeline);
void findings_finish(struct findings *findings);

#endif
