/* SPDX-License-Identifier: MIT */
#include "backends/software/pmu.h"

#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static int
open_event(unsigned event, int leader)
{
   /* User mode alone is what the default perf_event_paranoid allows. */
   struct perf_event_attr attributes = {
      .type = PERF_TYPE_HARDWARE,
      .size = sizeof(attributes),
      .config = event,
      .read_format =
         PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
      .exclude_kernel = 1,
      .exclude_hv = 1,
   };

   return (int)syscall(SYS_perf_event_open, &attributes, 0, -1, leader, PERF_FLAG_FD_CLOEXEC);
}

unsigned
pmu_open(struct pmu *pmu, unsigned events)
{
   unsigned opened = 0;

   *pmu = (struct pmu){.wanted = events, .thread = gettid()};
   for (unsigned event = 0; event < PERF_COUNT_HW_MAX; event++) {
      __auto_type member = &pmu->members[pmu->num_members];

      if (!(events & 1u << event))
         continue;

      member->event = event;
      member->fd = open_event(event, pmu->num_members ? pmu->members[0].fd : -1);
      if (member->fd < 0)
         continue;

      ioctl(member->fd, PERF_EVENT_IOC_ID, &member->id);
      pmu->num_members++;
      opened |= 1u << event;
   }
   return opened;
}

/* The program may have closed our descriptor, and have a file of its own under that number. */
static bool
is_still_ours(const struct pmu *pmu, unsigned member)
{
   uint64_t id;

   return ioctl(pmu->members[member].fd, PERF_EVENT_IOC_ID, &id) == 0 &&
          id == pmu->members[member].id;
}

void
pmu_close(struct pmu *pmu)
{
   for (unsigned i = 0; i < pmu->num_members; i++) {
      if (is_still_ours(pmu, i))
         close(pmu->members[i].fd);
   }
   *pmu = (struct pmu){0};
}

void
pmu_follow_thread(struct pmu *pmu)
{
   unsigned events = pmu->wanted;

   if (pmu_is_open(pmu) && pmu->thread != gettid()) {
      pmu_close(pmu);
      pmu_open(pmu, events);
   }
}

bool
pmu_read(const struct pmu *pmu, uint64_t totals[PMU_TOTAL_COUNT])
{
   struct {
      uint64_t num_members;
      uint64_t time_enabled;
      uint64_t time_running;
      uint64_t counts[PERF_COUNT_HW_MAX];
   } group;

   if (pmu->num_members != (unsigned)__builtin_popcount(pmu->wanted) || !is_still_ours(pmu, 0) ||
       read(pmu->members[0].fd, &group, sizeof(group)) <= 0 ||
       group.num_members != pmu->num_members)
      return false;

   for (unsigned i = 0; i < pmu->num_members; i++)
      totals[pmu->members[i].event] = group.counts[i];
   totals[PMU_TIME_ENABLED] = group.time_enabled;
   totals[PMU_TIME_RUNNING] = group.time_running;
   return true;
}
