/* SPDX-License-Identifier: MIT */

/* All that a report says of a recording. */
#ifndef COMMAND_ANALYSIS_FINDINGS_H
#define COMMAND_ANALYSIS_FINDINGS_H

#include "command/analysis/origin.h"
#include "command/analysis/passes.h"
#include "command/analysis/ranking.h"
#include "command/analysis/stutters.h"
#include "command/analysis/summary.h"
#include "command/analysis/timeline.h"

struct findings {
   struct origin origin;
   struct distribution startups; /* the duration of each context's first frame */
   struct summary frames;        /* the others' durations, without counters */
   struct bound_votes bound;
   struct stutters stutters;
   struct passes passes;
   struct ranking spans;
};

/* Fills `timeline` on the way, unless it is NULL. */
void findings_init(struct findings *findings, const struct reader *reader,
                   struct timeline *timeline);
void findings_finish(struct findings *findings);

#endif
