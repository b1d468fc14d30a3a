/* SPDX-License-Identifier: MIT */

/* The CPU time of the threads that a software renderer works on. Callers hold the lock. */
#ifndef INJECT_CAPTURE_RENDERER_THREADS_H
#define INJECT_CAPTURE_RENDERER_THREADS_H

#include <stdbool.h>
#include <stdint.h>

struct renderer_times {
   unsigned num_rasterizers;
   uint64_t rasterizers; /* their sum */
   uint64_t busiest_rasterizer;
   uint64_t driver; /* of the threads that run GL calls for the program's, as glthread does */
};

/* The time since the last reading. False if that is not known, as in a sandbox. */
bool renderer_threads_read(struct renderer_times *times);

/* Has the next reading look for threads again, as a new context may have brought some. */
void renderer_threads_forget(void);

#endif
