/* SPDX-License-Identifier: MIT */

/* A window's frames: their times, their threads' counters, and the GL calls that contexts pass on
 * to them. All that concerns a window goes into its one stream. Callers hold the lock. */
#ifndef INJECT_CAPTURE_WINDOW_H
#define INJECT_CAPTURE_WINDOW_H

#include "inject/capture/drawable.h"
#include "inject/capture/live.h"
#include "inject/capture/probes.h"
#include "inject/capture/series.h"

enum window_state {
   WINDOW_EXPECTED, /* a thread has a context, and may yet swap: this measures its frame 0 */
   WINDOW_SHOWN,
   WINDOW_GONE, /* its drawable is, and the next new one carries on with its frames */
};

struct window {
   struct window *next;
   uint32_t id;
   enum window_state state;
   struct drawable drawable;
   struct drawable_facts facts;
   const void *share_group; /* of the context that last swapped it */
   uint32_t context;        /* likewise */
   bool is_abandoned;       /* it is expected by a thread that has ended */

   /* The open frame. */
   uint64_t frame;
   uint64_t start;
   bool is_recorded;      /* it began in the time that the user asked for */
   bool has_earlier_work; /* some of its draws are in slices that ended before it does */
   struct interval *interval;

   bool can_probe; /* gpu-time is being recorded */
   struct probes probes;

   int32_t thread; /* whose counters it follows */
   bool is_parked; /* that thread has let go of it */

   struct catalog catalog;
   struct series series;
   unsigned num_columns_seen;
   unsigned watchers;
   struct live live;

   struct stream stream;
   bool is_described;
   unsigned num_columns_described;
   int32_t described_thread;
};

/* Begins frame 0 on the calling thread. `gl` is the host of its context, or NULL. NULL without
 * memory. A window lasts as long as the process. */
struct window *window_create(const struct glperfmon_host *gl);

/* The calling thread's id. */
int32_t window_calling_thread(void);
void window_forget_calling_thread(void);

/* Whether the user has asked for what begins at this time. */
bool window_wants(uint64_t time);

void window_set_state(struct window *window, enum window_state state);

/* Its thread lets go of it, so that another can carry on with the thread's counters. */
void window_park(struct window *window);

/* Has it follow the calling thread. */
void window_follow(struct window *window);

/* Ends the open frame and begins the next. `gl` is as for window_create(). */
void window_end_frame(struct window *window, const struct glperfmon_host *gl);

/* Writes what the open frame has counted so far as shut-down, and begins it again. */
void window_write_shutdown(struct window *window);

/* Writes a message with `fields->num_values` values. */
void window_write_values(struct window *window, enum message_type type,
                         const struct interval_message *fields, const struct column_value *values);

/* Writes values that are in no frame's. */
void window_write_other_work(struct window *window, enum work_kind kind,
                             const struct column_value *values, unsigned count);

/* Writes a message with the interval's new values. The last two are as for interval_fill_message().
 */
void window_write(struct window *window, enum message_type type,
                  const struct interval_message *fields, struct interval *interval,
                  const char *const *names);

#endif
