/* SPDX-License-Identifier: MIT */

/* How each counter, pass, program, function and span changed from some recordings to others. */
#ifndef COMMAND_ANALYSIS_COMPARISON_H
#define COMMAND_ANALYSIS_COMPARISON_H

#include "command/analysis/change.h"
#include "util/hash.h"

#define MAX_FIGURES 8

/* All that has one name in a section, such as a pass. */
struct item {
   const char *name, *domain;
   struct change figures[MAX_FIGURES];
   double *values; /* for each figure, for each run */
   char *key;
   UT_hash_handle hh;
};

enum {
   SECTION_PASSES,
   SECTION_PROGRAMS,
   SECTION_FUNCTIONS,
   SECTION_FIRST_SPANS,
   SECTION_COUNT = SECTION_FIRST_SPANS + NUM_SPAN_KINDS
};

struct section {
   const char *title, *noun;
   const char *key; /* in JSON */
   bool is_per_frame;
   unsigned num_figures;
   const char *figure_keys[MAX_FIGURES];
   struct item *items; /* the new runs' first, costliest first */
};

/* The rows that `counters` starts with. */
enum {
   ROW_FRAME_TIME,
   ROW_MEDIAN,
   ROW_P99,
   ROW_HITCH_SHARE,
   ROW_P10,
   NUM_FRAME_ROWS
};

struct comparison {
   uint32_t num_runs[SIDE_COUNT];
   struct run *runs; /* the base's, then the new ones */
   ARRAY(struct change) counters;
   struct section sections[SECTION_COUNT];
};

/* Opens the files, which are the base's and then the new ones. */
void comparison_init(struct comparison *comparison, char *const *paths,
                     const uint32_t num_runs[SIDE_COUNT], struct window_choice choice);

/* Has the counters that match get rows for their medians and 99th percentiles too. */
void comparison_want_percentiles(struct comparison *comparison, const char *pattern);

void comparison_read(struct comparison *comparison, struct window_choice choice);
void comparison_finish(struct comparison *comparison);

static inline const struct run *
comparison_first_run(const struct comparison *comparison, int side)
{
   return comparison->runs + (side == NEW ? comparison->num_runs[BASE] : 0);
}

#define foreach_run(run, comparison)                                                               \
   for (struct run * (run) = (comparison)->runs;                                                   \
        (run) < (comparison)->runs + (comparison)->num_runs[BASE] + (comparison)->num_runs[NEW];   \
        (run)++)

/* Sets a change's `difference` from a value for each run, which it reorders. */
void comparison_weigh(const struct comparison *comparison, struct change *change, double *values);

#endif
