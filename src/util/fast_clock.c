/* SPDX-License-Identifier: MIT */
#include "util/fast_clock.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#include "util/clock.h"
#include "util/seccomp.h"

#define REACH_TICKS (1 << 18)

/* A longer reading was interrupted, and says too little about when the kernel looked. */
#define MAX_READING_TICKS 1024

/* A shorter baseline gives too coarse a rate, and a longer one may span a suspend. */
#define MIN_BASELINE_TICKS (UINT64_C(1) << 21)
#define MAX_BASELINE_TICKS (UINT64_C(1) << 30)

static bool counter_is_stable;

static void
probe(void)
{
   if (seccomp_is_confined())
      return;

   int fd = open("/sys/devices/system/clocksource/clocksource0/current_clocksource",
                 O_RDONLY | O_CLOEXEC);
   char source[8] = "";

   if (fd < 0)
      return;
   counter_is_stable = read(fd, source, sizeof(source) - 1) > 0 && strcmp(source, "tsc\n") == 0 &&
                       fast_clock_ticks();
   close(fd);
}

void
fast_clock_probe(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, probe);
}

uint64_t
fast_clock_ask_kernel(struct fast_clock *clock)
{
   if (!counter_is_stable)
      return clock_now_ns();

   uint64_t before = fast_clock_ticks(), ns = clock_now_ns(), taken = fast_clock_ticks() - before;

   /* Time must not run back from what was extrapolated. */
   uint64_t now = MAX2(ns, clock->anchor.ns + (clock->reach * clock->rate >> 32));
   if (taken > MAX_READING_TICKS)
      return now;

   const struct clock_reading reading = {before + taken / 2, ns};
   uint64_t baseline_ticks = reading.ticks - clock->baseline.ticks;
   uint64_t baseline_ns = reading.ns - clock->baseline.ns;
   if (baseline_ticks >= MIN_BASELINE_TICKS) {
      if (baseline_ticks <= MAX_BASELINE_TICKS && baseline_ns <= UINT32_MAX) {
         clock->rate = (baseline_ns << 32) / baseline_ticks;
         clock->reach = REACH_TICKS;
      }
      clock->baseline = reading;
   }
   clock->anchor = (struct clock_reading){reading.ticks, now};
   return now;
}
