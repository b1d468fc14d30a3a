/* SPDX-License-Identifier: MIT */

/* How each counter and pass changed from one recording to another, per frame. */
#ifndef COMMAND_ANALYSIS_COMPARISON_H
#define COMMAND_ANALYSIS_COMPARISON_H

#include "command/analysis/origin.h"
#include "command/analysis/passes.h"
#include "command/analysis/ranking.h"
#include "command/analysis/totals.h"

enum {
   BASE,
   NEW,
   RUN_COUNT
};

struct run {
   struct reader reader;
   struct origin origin;
   struct frame_times times;
   struct measure frame_time;
   struct measure *counters;     /* as the reader's, in the chosen window */
   struct counter_total *totals; /* likewise, in all windows */
   struct passes passes;
   struct ranking spans;
};

/* A sum over some frames. With no frames, the run has no values for it. */
struct amount {
   struct total total;
   double margin; /* of its mean, at 95%; NaN if unknown */
};

struct change {
   const char *name;
   const char *group;
   const char *unit;
   enum phase phase; /* start-up and shut-down compare as totals */
   struct amount amounts[RUN_COUNT];
};

struct pass_change {
   const char *name;
   struct change figures[PASS_FIGURE_COUNT];
};

/* Over the whole run, since a program with spans need not have frames. */
struct span_change {
   const struct ranked_span *span;
   struct change figures[SPAN_FIGURE_COUNT];
};

struct comparison {
   struct run runs[RUN_COUNT];
   ARRAY(struct change) counters; /* frame-time first */
   ARRAY(struct pass_change) passes;
   ARRAY(struct span_change) spans[NUM_SPAN_KINDS];
};

void comparison_init(struct comparison *comparison, char *const paths[RUN_COUNT], struct window_choice choice);
void comparison_finish(struct comparison *comparison);

uint64_t run_num_frames(const struct run *run);

/* Per frame: NaN if the run has no values. */
double change_mean(const struct change *change, int run);

/* In percent of the base: infinite from a base of 0, and NaN if a run has no values. */
double change_percent(const struct change *change);

/* Half the width of its 95% interval. NaN unless it is a time with enough frames. */
double change_margin_percent(const struct change *change);

#endif
