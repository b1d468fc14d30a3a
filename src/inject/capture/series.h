/* SPDX-License-Identifier: MIT */

/* A run of intervals that measure the same counters, such as a window's frames. Each interval has
 * a plan of core's, and is reused once its values are written. */
#ifndef INJECT_CAPTURE_SERIES_H
#define INJECT_CAPTURE_SERIES_H

#include "core/monitor.h"
#include "core/turns.h"
#include "inject/capture/stream.h"

/* Which of a plan's batches a step is for. */
enum stage {
   STAGE_PROMPT = 1 << 0,
   STAGE_QUEUED = 1 << 1, /* those that go through the GL command stream */
   STAGE_ALL = STAGE_PROMPT | STAGE_QUEUED,
};

/* What can make a column's value meaningless in some interval. */
enum trait {
   TRAIT_DOES_NOT_ADD_UP = 1 << 0,
   TRAIT_OF_THREAD = 1 << 1,
   TRAIT_RUNS_WITH_THE_CLOCK = 1 << 2, /* it grows whether or not the context works */
   TRAIT_TAKES_TURNS = 1 << 3,
   TRAIT_IS_AVERAGE = 1 << 4,
};

struct series_column {
   struct counter_id id;
   uint32_t number; /* in messages */
   unsigned traits;
};

/* While an interval is active, a batch that is `ready` is one that is not measuring. */
struct interval {
   struct plan *plan;
   struct interval *next;
   unsigned generation;
   uint32_t turn;
   bool is_complete;                         /* it has ended, and all its values have come */
   unsigned unwanted_traits;                 /* values with any of these are left out */
   const struct glperfmon_backend *left_out; /* it is not begun, and so has no values */

   /* Where its late values go. */
   struct window *window;
   enum message_type late_type;
   uint64_t frame, number;
   uint64_t queued_at; /* only where polling blocks */
   uint64_t work_done; /* the context's draws and dispatches until it ended */

   struct {
      struct series_column column;
      bool is_written;
      const struct batch *batch; /* NULL for a derived counter */
   } records[];
};

struct series {
   struct catalog *catalog;
   struct selection selection;
   ARRAY(struct series_column) columns;
   unsigned generation; /* of the selection */
   struct turns turns;  /* made with the first interval of a generation */

   struct interval *spare;
   struct interval *oldest, *newest; /* waiting for values */
   unsigned num_waiting;
};

/* Past this the oldest interval gives up on its values, so that memory stays bounded. */
#define MAX_WAITING 4096

/* The context must be lost. */
void series_finish(struct series *series);

/* Has later intervals measure this counter too, unless they do already. */
void series_add_column(struct series *series, struct counter_id id, uint32_t number,
                       unsigned traits);

/* An interval that has not begun, for the counters whose turn this frame is. NULL if there is
 * nothing to measure, or no memory. */
struct interval *series_take(struct series *series, uint64_t frame);

/* Whether the interval has the counters that the others of this frame have. */
bool series_has_turn(const struct series *series, const struct interval *interval, uint64_t frame);

/* Takes back an interval that is not active, or whose context is lost. Accepts NULL. */
void series_recycle(struct series *series, struct interval *interval);

/* Queues an ended interval until its values come. */
void series_wait_for(struct series *series, struct interval *interval);

/* Takes the oldest interval out of the queue if its values have come, or the queue is too long.
 * Otherwise returns NULL. Never waits. */
struct interval *series_next_ready(struct series *series);

/* A batch that cannot begin has no values. `previous`, which may be NULL, has just ended. */
void interval_begin(struct interval *interval, enum stage stage, const struct interval *previous);
void interval_end(struct interval *interval, enum stage stage);

/* Ends all of it, and returns the time at which its first batch ended. */
uint64_t interval_end_and_read_clock(struct interval *interval);

/* Gives up the values of one backend. Returns whether it was measuring with it. */
bool interval_yield(struct interval *interval, const struct glperfmon_backend *backend);

/* Fetches the values of `stage` that have come, and returns whether all values are there. */
bool interval_poll(struct interval *interval, enum stage stage);

/* Makes room for a message with these fields, the interval's new values and names, which end with
 * NULL, and fills it. `interval` and `names` may be NULL. Returns where it ends, for
 * stream_commit(), or NULL. */
void *interval_fill_message(struct interval *interval, struct stream *stream,
                            const struct interval_message *fields, const char *const *names);

/* Whether it has values that are ready and not yet in a message. */
bool interval_has_news(const struct interval *interval);

#endif
