/* SPDX-License-Identifier: MIT */

/* A run of intervals that measure the same counters: a context's frames, or its passes. Each has a
 * monitor of core's, which waits in a queue until its last values have come, and is then reused. */
#ifndef INJECT_CAPTURE_SERIES_H
#define INJECT_CAPTURE_SERIES_H

#include "core/monitor.h"
#include "inject/capture/stream.h"

/* Which of a monitor's batches a step is for. */
enum stage {
   STAGE_PROMPT = 1 << 0,
   STAGE_QUEUED = 1 << 1,
   STAGE_ALL = STAGE_PROMPT | STAGE_QUEUED,
};

struct interval;

struct series {
   struct catalog *catalog;
   enum message_type late_type;
   struct selection selection;
   ARRAY(struct counter_id) columns; /* they are only ever appended */
   unsigned generation;              /* of the selection */

   struct interval *spare;
   struct interval *oldest, *newest; /* waiting for values */
   unsigned num_waiting;
};

/* The context must be lost. */
void series_finish(struct series *series);

/* Has later intervals measure this counter too, as the next column. A column can be kept empty with
 * an id that is no counter's. */
bool series_add_column(struct series *series, struct counter_id id);
#define NO_COUNTER ((struct counter_id){UINT32_MAX, UINT32_MAX})

/* An interval that has not begun, or NULL. */
struct interval *series_take(struct series *series);

/* A batch that cannot begin has no values. `previous`, which may be NULL, has just ended. */
void interval_begin(struct interval *interval, enum stage stage, const struct interval *previous);
void interval_end(struct interval *interval, enum stage stage);

/* Gives up the values of one backend. Returns whether it was measuring with it. */
bool interval_yield(struct interval *interval, const struct glperfmon_backend *backend);

/* Writes an ended interval with the values that polling `stage` brings, and takes it back.
 * `interval` and `name` may be NULL. */
void series_write(struct series *series, struct stream *stream, enum message_type type,
                  const struct interval_message *fields, const char *name,
                  struct interval *interval, enum stage stage);

/* Writes the late values that have come. Never waits. */
void series_collect(struct series *series, struct stream *stream);

/* Takes back an interval that is not active, or whose context is lost. Accepts NULL. */
void series_recycle(struct series *series, struct interval *interval);

#endif
