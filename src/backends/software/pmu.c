/* SPDX-License-Identifier: MIT */
#include "backends/software/pmu.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define PMU_FOLDER "/sys/bus/event_source/devices/"

/* The number that the kernel has given a PMU, or 0 if there is no such PMU. */
static uint64_t
read_pmu_type(const char *path)
{
   int fd = open(path, O_RDONLY | O_CLOEXEC);
   char text[16] = "";

   if (fd < 0)
      return 0;

   ssize_t size = read(fd, text, sizeof(text) - 1);
   close(fd);
   return size > 0 ? strtoul(text, NULL, 10) : 0;
}

static int
open_event(uint64_t pmu_type, unsigned event, int leader)
{
   /* User mode alone is what the default perf_event_paranoid allows. */
   struct perf_event_attr attributes = {
      .type = PERF_TYPE_HARDWARE,
      .size = sizeof(attributes),
      .config = pmu_type << PERF_PMU_TYPE_SHIFT | event,
      .read_format =
         PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
      .exclude_kernel = 1,
      .exclude_hv = 1,
   };

   return (int)syscall(SYS_perf_event_open, &attributes, 0, -1, leader, PERF_FLAG_FD_CLOEXEC);
}

static unsigned
open_group(struct pmu_group *group, uint64_t pmu_type, unsigned events)
{
   unsigned opened = 0;

   for (unsigned event = 0; event < PERF_COUNT_HW_MAX; event++) {
      __auto_type member = &group->members[group->num_members];

      if (!(events & 1u << event))
         continue;

      member->event = event;
      member->fd = open_event(pmu_type, event, group->num_members ? group->members[0].fd : -1);
      if (member->fd < 0)
         continue;

      ioctl(member->fd, PERF_EVENT_IOC_ID, &member->id);
      group->num_members++;
      opened |= 1u << event;
   }
   return opened;
}

unsigned
pmu_open(struct pmu *pmu, unsigned events)
{
   static const char *const hybrid_pmus[PMU_MAX_GROUPS] = {
      PMU_FOLDER "cpu_core/type", PMU_FOLDER "cpu_atom/type", PMU_FOLDER "cpu_lowpower/type"};
   uint64_t types[PMU_MAX_GROUPS] = {0};

   *pmu = (struct pmu){.wanted = events, .thread = gettid()};
   for (unsigned i = 0; i < PMU_MAX_GROUPS; i++) {
      types[pmu->num_groups] = read_pmu_type(hybrid_pmus[i]);
      pmu->num_groups += types[pmu->num_groups] != 0;
   }

   /* Any other CPU gets one group of type 0, which is the kernel's default PMU. */
   pmu->num_groups += !pmu->num_groups;
   for (unsigned i = 0; i < pmu->num_groups; i++)
      events = open_group(&pmu->groups[i], types[i], events);
   return events;
}

/* The program may have closed our descriptor, and have a file of its own under that number. */
static bool
is_still_ours(const struct pmu_group *group, unsigned member)
{
   uint64_t id;

   return ioctl(group->members[member].fd, PERF_EVENT_IOC_ID, &id) == 0 &&
          id == group->members[member].id;
}

void
pmu_close(struct pmu *pmu)
{
   for (struct pmu_group *group = pmu->groups; group < pmu->groups + pmu->num_groups; group++) {
      for (unsigned i = 0; i < group->num_members; i++) {
         if (is_still_ours(group, i))
            close(group->members[i].fd);
      }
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
   } reading;

   memset(totals, 0, PMU_TOTAL_COUNT * sizeof(*totals));
   for (const struct pmu_group *group = pmu->groups; group < pmu->groups + pmu->num_groups;
        group++) {
      if (group->num_members != (unsigned)__builtin_popcount(pmu->wanted) ||
          !is_still_ours(group, 0) || read(group->members[0].fd, &reading, sizeof(reading)) <= 0 ||
          reading.num_members != group->num_members)
         return false;

      /* Every group is enabled all the time, but runs only while the thread is on its cores. */
      for (unsigned i = 0; i < group->num_members; i++)
         totals[group->members[i].event] += reading.counts[i];
      totals[PMU_TIME_ENABLED] = reading.time_enabled;
      totals[PMU_TIME_RUNNING] += reading.time_running;
   }
   return pmu->num_groups > 0;
}
