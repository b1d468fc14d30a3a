/* SPDX-License-Identifier: MIT */

/* The program's own clocks, and times on them. */
#ifndef INJECT_ITT_CLOCKS_H
#define INJECT_ITT_CLOCKS_H

#include "inject/itt/thread.h"

/* With no clock, the timestamp is one that itt_timestamp() gave. */
struct itt_moment {
   struct itt_clock *clock;
   uint64_t timestamp;
};

#define ITT_AT(clock, timestamp) ((struct itt_moment){clock, timestamp})
#define ITT_NOW ITT_AT(NULL, ITT_TIMESTAMP_NONE)

struct itt_clock *itt_clock_create(itt_clock_callback *callback, void *data);
void itt_clocks_reset(void);
uint64_t itt_timestamp(void);

uint64_t itt_clock_convert(struct itt_clock *clock, uint64_t timestamp);

/* On CLOCK_MONOTONIC. */
static inline uint64_t
itt_time(struct itt_thread *thread, struct itt_moment moment)
{
   if (moment.timestamp == ITT_TIMESTAMP_NONE || (!moment.clock && !moment.timestamp))
      return fast_clock_now(&thread->clock);
   return moment.clock ? itt_clock_convert(moment.clock, moment.timestamp) : moment.timestamp;
}

#endif
