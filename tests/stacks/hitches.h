/* SPDX-License-Identifier: MIT */

/* What the program with planted hitches shares with its plug-ins and its part in C++. The tests
 * find each hitch's line by the comment on it. */
#ifndef STACKS_HITCHES_H
#define STACKS_HITCHES_H

#include <time.h>

#define HITCH_MS 60

/* Keeps a function in the stack, where it would be inlined or would jump to its last callee. */
#define SEPARATE __attribute__((noinline))
#define STAY() __asm__ volatile("" ::: "memory")

#define FOR_CPU_TIME(ms) for (double until = thread_ms() + (ms); thread_ms() < until;)

/* All its code is on the caller's line. */
#define WORK(ms)                                                                                   \
   FOR_CPU_TIME (ms)                                                                               \
      for (int turn = 0; turn < 200000; turn++)                                                    \
   STAY()

static inline double
thread_ms(void)
{
   struct timespec now;

   clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
   return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

#ifdef __cplusplus
extern "C" {
#endif

void run_world(void);
__attribute__((visibility("default"))) void plugin_run(void);
__attribute__((visibility("default"))) void plugin_call(void (*function)(void));

#ifdef __cplusplus
}
#endif

#endif
