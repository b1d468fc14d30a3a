/* SPDX-License-Identifier: MIT */

/* CLOCK_MONOTONIC at the price of reading the CPU's counter. It asks the kernel about every 100
 * microseconds and extrapolates in between, so it stays within some tens of nanoseconds. Where the
 * kernel does not trust that counter, it always asks. Only one thread may use each at a time. */
#ifndef UTIL_FAST_CLOCK_H
#define UTIL_FAST_CLOCK_H

#include <stdint.h>

#include "util/macros.h"

struct clock_reading {
   uint64_t ticks, ns;
};

/* All zeroes is a new one. */
struct fast_clock {
   struct clock_reading anchor;
   uint64_t reach;                /* how many ticks past the anchor it may extrapolate */
   uint64_t rate;                 /* ns for 2^32 ticks, or 0 */
   struct clock_reading baseline; /* that the next rate is measured from */
};

/* Call it before any clock is read. */
void fast_clock_probe(void);

uint64_t fast_clock_ask_kernel(struct fast_clock *clock);

static inline uint64_t
fast_clock_ticks(void)
{
#ifdef __x86_64__
   return __builtin_ia32_rdtsc();
#else
   return 0;
#endif
}

static inline uint64_t
fast_clock_now(struct fast_clock *clock)
{
   uint64_t elapsed = fast_clock_ticks() - clock->anchor.ticks;

   return likely(elapsed < clock->reach) ? clock->anchor.ns + (elapsed * clock->rate >> 32)
                                         : fast_clock_ask_kernel(clock);
}

#endif
