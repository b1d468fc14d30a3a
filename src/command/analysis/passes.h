/* SPDX-License-Identifier: MIT */

/* The cost of each pass, which is all runs with one name, or likewise of each shader program. What
 * only probe frames measure is scaled up to all frames. */
#ifndef COMMAND_ANALYSIS_PASSES_H
#define COMMAND_ANALYSIS_PASSES_H

#include "command/analysis/frames.h"
#include "command/analysis/measure.h"
#include "command/analysis/probes.h"
#include "protocol/messages.h"
#include "util/hash.h"

struct pass {
   UT_hash_handle hh;
   struct measure figures[PASS_FIGURE_COUNT];
   struct {
      uint64_t count;
      double sum, weight;
   } probed[PASS_FIGURE_COUNT]; /* the part of those that is from probe frames, weighted */
   probe_samples gpu_times, cpu_times;
   double runs;     /* after start-up */
   bool is_sampled; /* it is an automatic pass or a program */
   bool spans_frames;
   double cost; /* what it ranks by */
   char name[];
};

struct passes {
   struct pass *table; /* costliest first, along hh.next */
   bool has_gpu_time;
   uint32_t num_probes;
};

void passes_init(struct passes *passes, const struct reader *reader, int64_t window,
                 const probe_list *probes);
void passes_init_programs(struct passes *programs, const struct reader *reader, int64_t window,
                          const probe_list *probes);
void passes_finish(struct passes *passes);

/* The figures' columns for a SELECT, each after a comma. Free it with sqlite3_free(), or "%z". */
char *pass_figure_columns(void);

/* Whether it never ran after a window's first frame. It then ranks after those that did. */
bool pass_is_startup_only(const struct pass *pass);

uint64_t pass_runs(const struct pass *pass, bool in_startup);

/* A run that lacks the figure counts as the mean of the others. NaN if all lack it. */
double pass_total(const struct pass *pass, enum pass_figure figure, bool in_startup);

struct pass_rise {
   char name[MAX_PASS_NAME_LENGTH + 1];
   enum pass_figure figure; /* draws, vertices or fragments */
   double value, usual;
   double ratio; /* infinite if `usual` is 0, as for a pass that does not usually run */
   double share; /* of the rise, in what all passes of a usual frame have of the figure */
};

/* Finds the pass and figure that rose most in this frame, by `share`, among those that at least
 * doubled. False if there is none, or the frame's passes were not recorded. It is held against
 * frames outside `unusual`. */
bool passes_find_rise(const struct reader *reader, struct frame_id frame,
                      struct frame_numbers unusual, struct pass_rise *rise);

#endif
