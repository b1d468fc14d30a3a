/* SPDX-License-Identifier: MIT */

/* The calling thread's hardware events, as one perf_event group so that one read gives all. A
 * hybrid CPU has a PMU for each kind of core, so it gets a group on each, and they are added up. */
#ifndef SOFTWARE_PMU_H
#define SOFTWARE_PMU_H

#include <linux/perf_event.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* What a read gives: each PERF_COUNT_HW_ event, and then how long the group has been wanted and
 * how long it has really had the hardware. */
enum {
   PMU_TIME_ENABLED = PERF_COUNT_HW_MAX,
   PMU_TIME_RUNNING,
   PMU_TOTAL_COUNT,
};

#define PMU_MAX_GROUPS 3

struct pmu_group {
   unsigned num_members;
   struct {
      unsigned event;
      int fd;
      uint64_t id;
   } members[PERF_COUNT_HW_MAX];
};

/* All zeroes is a closed one. */
struct pmu {
   unsigned wanted; /* a bit for each event */
   pid_t thread;
   unsigned num_groups;
   struct pmu_group groups[PMU_MAX_GROUPS];
};

/* Opens as many of the events as can be counted together on every core, and returns their
 * bits. Leaves the reason for the last one that failed in errno. */
unsigned pmu_open(struct pmu *pmu, unsigned events);
void pmu_close(struct pmu *pmu);

static inline bool
pmu_is_open(const struct pmu *pmu)
{
   return pmu->wanted != 0;
}

/* Starts an open group afresh if it counts another thread. */
void pmu_follow_thread(struct pmu *pmu);

bool pmu_read(const struct pmu *pmu, uint64_t totals[PMU_TOTAL_COUNT]);

#endif
