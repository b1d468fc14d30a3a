/* SPDX-License-Identifier: MIT */

/* The reads that counters of the cpu group cannot do without. */
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "setup.h"
#include "util/clock.h"
#include "workload.h"

/* The number is the clock's id. */
static void
read_clock_twice(struct job *job, unsigned count)
{
   while (count--) {
      clock_read_ns(job->numbers[0]);
      clock_read_ns(job->numbers[0]);
   }
}

static void
read_totals(void)
{
   struct rusage usage;

   clock_read_ns(CLOCK_MONOTONIC);
   clock_read_ns(CLOCK_PROCESS_CPUTIME_ID);
   clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
   getrusage(RUSAGE_THREAD, &usage);
}

static void
read_cpu_group(struct job *job, unsigned count)
{
   int statm = open("/proc/self/statm", O_RDONLY);
   char text[128];

   while (count--) {
      read_totals();
      read_totals();
      REQUIRE(pread(statm, text, sizeof(text), 0) > 0);
   }
   close(statm);
}

const struct workload floor_workloads[] = {
   {"read-clock-twice", read_clock_twice},
   {"read-cpu-group", read_cpu_group},
   {0},
};
