/* SPDX-License-Identifier: MIT */

/* What capture keeps for one context. */
#ifndef INJECT_CAPTURE_STATE_H
#define INJECT_CAPTURE_STATE_H

#include "inject/capture/busy_time.h"
#include "inject/capture/capture.h"
#include "inject/capture/passes.h"
#include "inject/capture/segments.h"
#include "inject/capture/tallies.h"
#include "inject/capture/windows.h"

struct capture {
   struct capture_source source;
   uint32_t id;
   unsigned quirks;
   bool is_inherited; /* over a fork, so the driver's threads are gone */

   /* Other threads read these, under the lock. */
   struct capture *prev, *next;
   struct live live;
   struct drawable drawable; /* that it is, or last was, bound to */
   struct window *home;      /* of the thread that bound it */
   struct window *served;    /* whose swap last took its work */
   int32_t thread;
   bool is_bound;
   bool is_settled; /* it is not bound, and all its calls have been passed on */

   /* A slice measures the context's own counters from a bind or a frame's end to the next. */
   struct series slices;
   struct interval *slice;
   bool measures_gpu;
   uint64_t work_before_slice;
   uint64_t last_frame_end;
   unsigned num_collectors; /* when the columns were chosen */
   uint8_t num_boundary_calls[FRAME_BOUNDARY_COUNT];

   int gpu_time_column; /* or -1, and then nothing is probed */
   struct busy_time busy;
   struct stretches stretches;
   struct passes passes;
   struct segments segments;
};

/* Its draws and dispatches so far. */
static inline uint64_t
capture_work_done(const struct capture *capture)
{
   const struct live_record *record = capture->live.record;

   return record->tallies[TALLY_DRAW_CALLS] + record->tallies[TALLY_COMPUTE_CALLS];
}

/* Writes the values that an ended interval has, and queues it for the rest. */
void capture_await_values(struct capture *capture, struct series *series,
                          struct interval *interval);

#endif
