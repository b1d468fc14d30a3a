/* SPDX-License-Identifier: MIT */

/* A healthy game at 60 fps. For each number of frames on its input, it runs those and prints the
 * CPU time that a frame took beyond its 2.3 ms of work. */
#include <stdio.h>
#include <unistd.h>

#include "setup.h"
#include "util/clock.h"

#define FRAME_TIME (NS_PER_S / 60)
#define WORK_TIME (2300 * NS_PER_US)

/* The work is to read the clock, so a longer step was an interruption. Counting only the others
 * makes the result the same however fast the CPU runs just then. */
#define MAX_STEP NS_PER_US

static void
work(void)
{
   for (uint64_t done = 0, last = clock_now_ns(), now; done < WORK_TIME; last = now) {
      now = clock_now_ns();
      done += now - last <= MAX_STEP ? now - last : 0;
   }
}

int
main(void)
{
   char line[32];

   window_open();
   printf("ready %d\n", getpid());
   while (fflush(stdout) == 0 && fgets(line, sizeof(line), stdin)) {
      uint64_t count = strtoull(line, NULL, 10), tick = clock_now_ns();
      uint64_t before = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);

      for (uint64_t frame = 0; frame < count; frame++) {
         work();
         tick += FRAME_TIME;
         clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME,
                         &(struct timespec){(time_t)(tick / NS_PER_S), (long)(tick % NS_PER_S)},
                         NULL);
         window_swap();
      }
      printf("0 0 0 0 %lld\n",
             (long long)(clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - before - count * WORK_TIME));
   }
   window_close();
}
