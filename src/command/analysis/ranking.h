/* SPDX-License-Identifier: MIT */

/* The costliest spans of each kind that a report speaks of: tasks, lock waits, kernels. */
#ifndef COMMAND_ANALYSIS_RANKING_H
#define COMMAND_ANALYSIS_RANKING_H

#include "command/recording/reader.h"

enum {
   SPAN_TASKS,
   SPAN_REGIONS,
   SPAN_LOCK_WAITS,
   SPAN_KERNELS,
   SPAN_CL_COMMANDS,
   NUM_SPAN_KINDS
};

struct span_kind {
   const char *category;
   const char *title;
   const char *key; /* in JSON */
   bool has_queue_delay;
};

extern const struct span_kind span_kinds[NUM_SPAN_KINDS];

enum span_figure {
   SPAN_COUNT,
   SPAN_TOTAL,
   SPAN_MEDIAN,
   SPAN_P99,
   SPAN_QUEUE_DELAY, /* the mean */
   SPAN_FIGURE_COUNT,
};

struct span_figure_info {
   const char *name;
   const char *key;
   const char *unit;
};

extern const struct span_figure_info span_figures[SPAN_FIGURE_COUNT];

static inline int
span_num_figures(const struct span_kind *kind)
{
   return kind->has_queue_delay ? SPAN_FIGURE_COUNT : SPAN_QUEUE_DELAY;
}

/* All the spans of one name. */
struct ranked_span {
   char *name;
   char *domain;
   double figures[SPAN_FIGURE_COUNT];
};

/* For each kind, by falling total. Only the 10,000 costliest names are kept. */
struct ranking {
   ARRAY(struct ranked_span) of_kind[NUM_SPAN_KINDS];
};

void ranking_init(struct ranking *ranking, const struct reader *reader);
void ranking_finish(struct ranking *ranking);

bool ranking_is_empty(const struct ranking *ranking);

#endif
