/* SPDX-License-Identifier: MIT */

/* The reads that counters cannot do without. */
#include <fcntl.h>
#include <libdrm/amdgpu_drm.h>
#include <stdio.h>
#include <sys/ioctl.h>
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

void
read_cpu_totals(void)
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
      read_cpu_totals();
      read_cpu_totals();
      REQUIRE(pread(statm, text, sizeof(text), 0) > 0);
   }
   close(statm);
}

static int
open_render_node(void)
{
   int node = open("/dev/dri/renderD128", O_RDWR);

   REQUIRE(node >= 0);
   return node;
}

/* The number is how many ioctls make one repeat. */
static void
read_amdgpu_memory(struct job *job, unsigned count)
{
   int node = open_render_node();
   uint64_t value;
   struct drm_amdgpu_info request = {(uintptr_t)&value, sizeof(value), AMDGPU_INFO_NUM_EVICTIONS};

   for (unsigned i = 0; i < count * job->numbers[0]; i++)
      REQUIRE(ioctl(node, DRM_IOCTL_AMDGPU_INFO, &request) == 0);
   close(node);
}

static void
read_fdinfo_twice(struct job *job, unsigned count)
{
   int node = open_render_node();
   char text[4096];

   snprintf(text, sizeof(text), "/proc/self/fdinfo/%d", node);
   int fdinfo = open(text, O_RDONLY);
   for (unsigned i = 0; i < 2 * count; i++)
      REQUIRE(pread(fdinfo, text, sizeof(text), 0) > 0);
   close(fdinfo);
   close(node);
}

const struct workload floor_workloads[] = {
   {"read-amdgpu-memory", read_amdgpu_memory},
   {"read-fdinfo-twice", read_fdinfo_twice},
   {"read-clock-twice", read_clock_twice},
   {"read-cpu-group", read_cpu_group},
   {0},
};
