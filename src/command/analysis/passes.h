/* SPDX-License-Identifier: MIT */

/* The cost of each pass: all debug groups and markers of one name, with those inside them. */
#ifndef COMMAND_ANALYSIS_PASSES_H
#define COMMAND_ANALYSIS_PASSES_H

#include "command/analysis/measure.h"
#include "command/recording/reader.h"
#include "protocol/pass_figures.h"
#include "util/hash.h"

struct pass {
   UT_hash_handle hh;
   struct measure figures[PASS_FIGURE_COUNT];
   bool spans_frames;
   double cost; /* what it ranks by */
   char name[];
};

struct passes {
   struct pass *table; /* costliest first, along hh.next */
   bool has_gpu_time;
};

void passes_init(struct passes *passes, const struct reader *reader, int64_t window);
void passes_finish(struct passes *passes);

/* The figures' columns for a SELECT, each after a comma. Free it with sqlite3_free(), or "%z". */
char *pass_figure_columns(void);

const struct pass *passes_find(const struct passes *passes, const char *name);

/* Whether it never ran after a window's first frame. It then ranks after those that did. */
bool pass_is_startup_only(const struct pass *pass);

uint64_t pass_runs(const struct pass *pass, bool in_startup);

/* A run that lacks the figure counts as the mean of the others. NaN if all lack it. */
double pass_total(const struct pass *pass, enum pass_figure figure, bool in_startup);

#endif
