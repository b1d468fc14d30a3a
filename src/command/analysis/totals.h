/* SPDX-License-Identifier: MIT */

/* What the program did in all: each cumulative counter over every window, thread and process in
 * scope, counted once. Phases follow the chosen window, so a launcher's frames are start-up. */
#ifndef COMMAND_ANALYSIS_TOTALS_H
#define COMMAND_ANALYSIS_TOTALS_H

#include "command/analysis/windows.h"

enum phase {
   PHASE_STARTUP,
   PHASE_FRAMES,
   PHASE_SHUTDOWN,
   PHASE_COUNT,
};

struct counter_total {
   bool has_values;
   long double in_phase[PHASE_COUNT]; /* exact for integers up to 2^64 */
   long double beside_chosen_frames;  /* the part of PHASE_FRAMES in other windows and threads */
   uint64_t num_frames_lacking;       /* of any window */
};

/* Returns a total for each of the reader's counters, for the caller to free. On the way, `visit`
 * gets the chosen window's frames, which saves reading them twice. */
struct counter_total *totals_read(const struct reader *reader, const struct windows *windows,
                                  frame_visitor *visit, void *data);

/* NaN if there are no values. */
double counter_total_sum(const struct counter_total *total);

#endif
