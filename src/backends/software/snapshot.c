/* SPDX-License-Identifier: MIT */
#include "backends/software/snapshot.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "util/clock.h"

#define MAX_RUN_QUEUE_LAG_NS 250000

/* These clocks take a real system call, which a sandbox may refuse. */
static bool
read_cpu_clock(clockid_t clock, uint64_t *ns)
{
   struct timespec time;

   if (clock_gettime(clock, &time) != 0)
      return false;

   *ns = (uint64_t)time.tv_sec * NS_PER_S + time.tv_nsec;
   return true;
}

static bool
read_usage(uint64_t *totals)
{
   struct rusage usage;

   if (getrusage(RUSAGE_THREAD, &usage) != 0)
      return false;

   totals[THREAD_MINOR_FAULTS] = usage.ru_minflt;
   totals[THREAD_MAJOR_FAULTS] = usage.ru_majflt;
   totals[THREAD_VOLUNTARY_SWITCHES] = usage.ru_nvcsw;
   totals[THREAD_INVOLUNTARY_SWITCHES] = usage.ru_nivcsw;
   return true;
}

/* It cannot have risen by more than the thread has been off its CPU, which is cheaper to know. */
static bool
read_run_queue(struct snapshotter *snapshotter, unsigned sources, uint64_t *totals)
{
   uint64_t off_cpu = clock_now_ns() - totals[THREAD_TIME];
   const char *second_field;
   char text[80];

   if (!(sources & SOURCE_RECENT) || !proc_file_is_of_this_process(&snapshotter->schedstat) ||
       (int64_t)(off_cpu - snapshotter->off_cpu_at_run_queue) > MAX_RUN_QUEUE_LAG_NS) {
      if (!proc_file_read(&snapshotter->schedstat, "/proc/thread-self/schedstat", text,
                          sizeof(text)) ||
          !(second_field = strchr(text, ' ')))
         return false;

      snapshotter->run_queue_time = strtoull(second_field, NULL, 10);
      snapshotter->off_cpu_at_run_queue = off_cpu;
   }
   totals[THREAD_RUN_QUEUE_TIME] = snapshotter->run_queue_time;
   return true;
}

static void
read_thread(struct snapshotter *snapshotter, unsigned sources, struct snapshot *snapshot)
{
   if (!(sources & (SOURCE_THREAD | SOURCE_USAGE | SOURCE_PMU)))
      return;

   memset(snapshot->thread, 0, sizeof(snapshot->thread));
   if (sources & (SOURCE_USAGE | SOURCE_PMU) && seccomp_watch_is_confined(&snapshotter->seccomp)) {
      snapshot->failed |= SOURCE_USAGE | SOURCE_PMU;
      sources &= ~(SOURCE_USAGE | SOURCE_PMU);
   }
   if (sources & SOURCE_THREAD &&
       !read_cpu_clock(CLOCK_THREAD_CPUTIME_ID, &snapshot->thread[THREAD_TIME]))
      snapshot->failed |= SOURCE_THREAD;
   if (sources & SOURCE_RUN_QUEUE && !read_run_queue(snapshotter, sources, snapshot->thread))
      snapshot->failed |= SOURCE_RUN_QUEUE;
   if (sources & SOURCE_USAGE && !read_usage(snapshot->thread))
      snapshot->failed |= SOURCE_USAGE;
   if (sources & SOURCE_PMU && !pmu_read(&snapshotter->pmu, &snapshot->thread[THREAD_PMU]))
      snapshot->failed |= SOURCE_PMU;

   for (unsigned i = 0; i < THREAD_TOTAL_COUNT; i++)
      snapshot->thread[i] += snapshotter->thread_offsets[i];
}

/* This costs more than all the other reads together. */
static bool
read_memory(struct snapshotter *snapshotter, unsigned sources, struct snapshot *snapshot)
{
   uint64_t now = clock_now_ns();
   const char *second_field;
   char text[128];

   if (!(sources & SOURCE_RECENT) || now >= snapshotter->resident_bytes_expire) {
      if (!proc_file_read(&snapshotter->statm, "/proc/self/statm", text, sizeof(text)) ||
          !(second_field = strchr(text, ' ')))
         return false;

      snapshotter->resident_bytes = strtoull(second_field, NULL, 10) * getpagesize();
      snapshotter->resident_bytes_expire = now + NS_PER_MS;
   }
   snapshot->resident_bytes = snapshotter->resident_bytes;
   return true;
}

/* Begin and End read in opposite orders, so the thread's time never exceeds the wall's or the
 * process's. The wall clock comes last at End, where the recorder reads it too. */
void
snapshot_begin(struct snapshotter *snapshotter, unsigned sources, struct snapshot *snapshot)
{
   snapshot->failed = 0;
   if (sources & SOURCE_WALL)
      snapshot->wall_time = clock_now_ns();
   if (sources & SOURCE_PROCESS &&
       !read_cpu_clock(CLOCK_PROCESS_CPUTIME_ID, &snapshot->process_time))
      snapshot->failed |= SOURCE_PROCESS;
   read_thread(snapshotter, sources, snapshot);
}

void
snapshot_end(struct snapshotter *snapshotter, unsigned sources, struct snapshot *snapshot)
{
   snapshot->failed = 0;
   if (sources & SOURCE_MEMORY && !read_memory(snapshotter, sources, snapshot))
      snapshot->failed |= SOURCE_MEMORY;
   read_thread(snapshotter, sources, snapshot);
   if (sources & SOURCE_PROCESS &&
       !read_cpu_clock(CLOCK_PROCESS_CPUTIME_ID, &snapshot->process_time))
      snapshot->failed |= SOURCE_PROCESS;
   if (sources & SOURCE_WALL)
      snapshot->wall_time = clock_now_ns();
}

static unsigned
thread_sources(const struct snapshotter *snapshotter)
{
   return SOURCE_THREAD | SOURCE_USAGE |
          (snapshotter->schedstat.opened_by ? SOURCE_RUN_QUEUE | SOURCE_RECENT : 0) |
          (pmu_is_open(&snapshotter->pmu) ? SOURCE_PMU : 0);
}

void
snapshotter_park(struct snapshotter *snapshotter)
{
   snapshotter->parked_thread = gettid();
   snapshot_end(snapshotter, thread_sources(snapshotter), &snapshotter->parked);
}

void
snapshotter_unpark(struct snapshotter *snapshotter)
{
   pid_t left = snapshotter->parked_thread, thread = gettid();
   struct snapshot here;

   snapshotter->parked_thread = 0;
   if (snapshotter->watched_thread != thread) {
      seccomp_watch_finish(&snapshotter->seccomp);
      if (!left)
         proc_file_finish(&snapshotter->schedstat);
   }
   snapshotter->watched_thread = thread;
   if (pmu_is_open(&snapshotter->pmu) && !seccomp_watch_is_confined(&snapshotter->seccomp))
      pmu_follow_thread(&snapshotter->pmu);
   if (!left || left == thread)
      return;

   /* The file stays that of the thread that opened it. */
   unsigned sources = thread_sources(snapshotter);
   proc_file_finish(&snapshotter->schedstat);
   snapshot_begin(snapshotter, sources, &here);
   for (unsigned i = 0; i < THREAD_TOTAL_COUNT; i++)
      snapshotter->thread_offsets[i] += snapshotter->parked.thread[i] - here.thread[i];
}

/* It takes an ioctl to know that a descriptor is still ours, so a confined program keeps them. */
void
snapshotter_close_pmu(struct snapshotter *snapshotter)
{
   if (pmu_is_open(&snapshotter->pmu) && !seccomp_is_confined())
      pmu_close(&snapshotter->pmu);
}

void
snapshotter_finish(struct snapshotter *snapshotter)
{
   snapshotter_close_pmu(snapshotter);
   seccomp_watch_finish(&snapshotter->seccomp);
   proc_file_finish(&snapshotter->schedstat);
   proc_file_finish(&snapshotter->statm);
}
