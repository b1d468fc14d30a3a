/* SPDX-License-Identifier: MIT */

/* What the kernel says of the thread and the process at one moment. */
#ifndef SOFTWARE_SNAPSHOT_H
#define SOFTWARE_SNAPSHOT_H

#include "backends/software/pmu.h"
#include "util/proc_file.h"
#include "util/seccomp.h"

/* A counter's `source`: the reads that it needs. */
enum {
   SOURCE_WALL = 1 << 0,
   SOURCE_THREAD = 1 << 1,
   SOURCE_PROCESS = 1 << 2,
   SOURCE_USAGE = 1 << 3,
   SOURCE_MEMORY = 1 << 4,
   SOURCE_PMU = 1 << 5,
   SOURCE_RUN_QUEUE = 1 << 6, /* it needs SOURCE_THREAD */

   /* Frames follow one another closely, so a recent reading of a costly source will do. */
   SOURCE_RECENT = 1 << 7,
};

#define SOURCE_PMU_EVENT(event) (SOURCE_PMU | (event) << 8)
#define PMU_EVENT_OF(source) ((source) >> 8)
#define READS_OF(source) ((source) % (1 << 8))

/* The running totals that the kernel keeps for each thread. */
enum {
   THREAD_TIME,
   THREAD_MINOR_FAULTS,
   THREAD_MAJOR_FAULTS,
   THREAD_VOLUNTARY_SWITCHES,
   THREAD_INVOLUNTARY_SWITCHES,
   THREAD_RUN_QUEUE_TIME,
   THREAD_PMU, /* the first of PMU_TOTAL_COUNT */
   THREAD_TOTAL_COUNT = THREAD_PMU + PMU_TOTAL_COUNT,
};

struct snapshot {
   unsigned failed; /* sources */
   uint64_t wall_time;
   uint64_t process_time;
   uint64_t resident_bytes;
   uint64_t thread[THREAD_TOTAL_COUNT];
};

/* Takes snapshots for one GL context, whose thread totals carry on when it changes thread. */
struct snapshotter {
   uint64_t thread_offsets[THREAD_TOTAL_COUNT];
   struct snapshot parked;
   pid_t parked_thread;
   struct pmu pmu;
   struct seccomp_watch seccomp;
   pid_t watched_thread;
   struct proc_file schedstat;
   uint64_t run_queue_time, off_cpu_at_run_queue; /* at the last reading */
   struct proc_file statm;
   uint64_t resident_bytes;
   uint64_t resident_bytes_expire;
};

struct software_sample {
   struct snapshot begin, end;
};

void snapshot_begin(struct snapshotter *snapshotter, unsigned sources, struct snapshot *snapshot);
void snapshot_end(struct snapshotter *snapshotter, unsigned sources, struct snapshot *snapshot);

/* The context leaves this thread while something is measured, and comes to this one. */
void snapshotter_park(struct snapshotter *snapshotter);
void snapshotter_unpark(struct snapshotter *snapshotter);

void snapshotter_close_pmu(struct snapshotter *snapshotter);
void snapshotter_finish(struct snapshotter *snapshotter);

#endif
