/* SPDX-License-Identifier: MIT */

/* A frame's gpu-time on a software renderer, whose timestamps cannot give it: the time inside the
 * calls that draw, and the time for which the rasterizer's threads were busy. */
#ifndef INJECT_CAPTURE_BUSY_TIME_H
#define INJECT_CAPTURE_BUSY_TIME_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct window;

struct busy_totals {
   uint64_t call_time;    /* inside commands, except those that compiled a program */
   uint64_t wait_time;    /* the program's own, for the rendering to finish */
   uint64_t num_compiles; /* with links and first draws */
};

/* One context's. Its own thread adds to the first two, and any thread that ends a frame reads them.
 */
struct busy_time {
   _Atomic uint64_t call_time, num_first_draws;
   struct busy_totals counted; /* in frames so far */
};

/* Writes the gpu-time of the window's frame that has just ended, if it is known. `probe_wait` is
 * how long a probe by program waited in it. The caller holds the lock. */
void busy_time_end_frame(struct window *window, uint64_t duration, uint64_t probe_wait,
                         bool is_recorded);

#endif
