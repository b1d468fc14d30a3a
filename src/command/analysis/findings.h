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

void findings_init(struct findings *findings, const struct reader *reader,
                   struct window_choice choice);
void findings_finish(struct findings *findings);

/* The steps of findings_init(), for a caller that reads the chosen window's frames anyway. */
void findings_begin(struct findings *findings, const struct reader *reader,
                    struct window_choice choice);
frame_visitor findings_add_frame;
void findings_conclude(struct findings *findings, const struct reader *reader);

#endif
