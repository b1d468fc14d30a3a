/* SPDX-License-Identifier: MIT */

/* Usage: loop WORKLOAD [COUNTER | GROUP | NUMBER]...
 *
 * Prints "ready PID" once it has a context, or "absent" if a counter is not listed. For each count
 * on standard input it then runs a batch of that many repeats, and prints what they cost; a name
 * after the count picks another workload for that batch. Staying alive lets two programs take turns
 * within milliseconds of each other.
 */
#include <ctype.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>
#include <unistd.h>
#include <valgrind/callgrind.h>

#include "setup.h"
#include "util/clock.h"
#include "workload.h"

struct totals {
   int64_t heap_bytes, allocations, ioctls, cpu_ns;
};

static const struct workload *
find_workload(const char *name)
{
   const struct workload *tables[] = {call_workloads, floor_workloads, frame_workloads,
                                      monitor_workloads, NULL};

   for (const struct workload **table = tables; *table; table++) {
      for (const struct workload *workload = *table; workload->name; workload++) {
         if (strcmp(workload->name, name) == 0)
            return workload;
      }
   }
   errx(EXIT_FAILURE, "there is no workload %s", name);
}

static bool
prepare_job(struct job *job, char **arguments)
{
   bool listed = gl_load();

   for (; *arguments; arguments++) {
      if (isdigit(**arguments)) {
         REQUIRE(job->num_numbers < MAX_NUMBERS);
         job->numbers[job->num_numbers++] = strtoul(*arguments, NULL, 0);
      } else if (!listed || !gl_find_counters(*arguments, &job->selection)) {
         return false;
      }
   }
   if (job->selection.count)
      job->monitor = gl_create_monitor(&job->selection);
   gl_prepare_triangle();
   return true;
}

/* A total stands still unless the library that keeps it is preloaded. */
static struct totals
read_totals(void)
{
   static int64_t (*count_allocations)(void), (*count_on_fake)(const char *name);
   static bool looked_up;

   if (!looked_up) {
      count_allocations = dlsym(RTLD_DEFAULT, "count_allocations");
      count_on_fake = dlsym(RTLD_DEFAULT, "fake_amdgpu_count");
      looked_up = true;
   }

   struct mallinfo2 heap = mallinfo2();
   return (struct totals){
      .heap_bytes = heap.uordblks + heap.hblkhd,
      .allocations = count_allocations ? count_allocations() : 0,
      .ioctls = count_on_fake ? count_on_fake("info") : 0,
      .cpu_ns = clock_read_ns(CLOCK_PROCESS_CPUTIME_ID),
   };
}

/* Shows in a trace of system calls. */
static void
mark(const char *text)
{
   REQUIRE(write(-1, text, strlen(text)) < 0);
}

static void
run_batch(const struct workload *workload, struct job *job, unsigned count)
{
   bool monitored = workload->monitored && job->monitor;

   if (monitored)
      gl.BeginPerfMonitorAMD(job->monitor);

   struct totals before = read_totals();
   uint64_t start = clock_now_ns();
   mark("batch begins");
   CALLGRIND_START_INSTRUMENTATION;
   workload->run(job, count);
   CALLGRIND_DUMP_STATS;
   CALLGRIND_STOP_INSTRUMENTATION;
   mark("batch ends");
   uint64_t elapsed = clock_now_ns() - start;
   struct totals after = read_totals();

   if (monitored)
      gl.EndPerfMonitorAMD(job->monitor);
   REQUIRE(gl.GetError() == GL_NO_ERROR);

   printf("%" PRIu64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 "\n", elapsed,
          after.heap_bytes - before.heap_bytes, after.allocations - before.allocations,
          after.ioctls - before.ioctls, after.cpu_ns - before.cpu_ns);
}

int
main(int argc, char **argv)
{
   struct job job = {0};
   char line[64];

   REQUIRE(argc > 1);
   const struct workload *workload = find_workload(argv[1]);

   setlinebuf(stdout);
   window_open();
   if (prepare_job(&job, argv + 2))
      printf("ready %d\n", getpid());
   else
      puts("absent");

   while (fgets(line, sizeof(line), stdin)) {
      unsigned count = strtoul(strtok(line, " \n"), NULL, 10);
      const char *other = strtok(NULL, " \n");

      run_batch(other ? find_workload(other) : workload, &job, count);
   }
   window_close();
   return EXIT_SUCCESS;
}
