/* SPDX-License-Identifier: MIT */

/* One recording, read for a comparison. */
#ifndef COMMAND_ANALYSIS_RUN_H
#define COMMAND_ANALYSIS_RUN_H

#include "command/analysis/findings.h"
#include "command/analysis/totals.h"

/* What a counter's figure is a sum of. */
enum basis {
   BASIS_PER_FRAME,
   BASIS_STARTUP,
   BASIS_AFTER_STARTUP,
   BASIS_SHUTDOWN,
   BASIS_WHOLE_RUN,
   BASIS_COUNT,
};

/* A frame in which a counter was not 0. */
struct occurrence {
   uint64_t frame; /* counted from the first after start-up */
   double value;
};

/* In the chosen window. */
struct run_counter {
   struct total startup, frames;
   struct distribution values; /* only for those whose percentiles are wanted */
   bool wants_percentiles;
   uint64_t num_occurrences;
   ARRAY(struct occurrence) occurrences; /* the first few thousand */
};

struct run {
   struct reader reader;
   struct findings findings;
   uint64_t num_frames; /* after start-up */
   bool has_threads;    /* whose work may fall in start-up in one run and after it in the next */

   /* As the reader's counters. */
   struct run_counter *counters;
   struct counter_total *totals;
};

/* Opens it. Set `wants_percentiles` before run_read(). */
void run_init(struct run *run, const char *path, struct window_choice choice);
void run_read(struct run *run, struct window_choice choice);
void run_finish(struct run *run);

/* The count is 0 if it has no values. A total leaves out the frames past the first `length`. */
struct total run_amount(const struct run *run, const char *counter, enum basis basis,
                        uint64_t length);

/* Whether the counter counts work that comes in few frames, as compiles do. */
bool run_has_rarely(const struct run *run, const char *counter);

/* Whether it then keeps coming until the end, so that a longer run has more. */
bool run_has_recurring(const struct run *run, const char *counter);

/* Whether it ended by a fault or a kill, and not as its user asked it to. */
bool run_has_crashed(const struct run *run);

#endif
