/* SPDX-License-Identifier: MIT */

/* One function for each counter in xml/counters/software.xml. */
#include "backends/software/snapshot.h"
#include "software_counters.h"

/* A total only falls when it has been reset, as by a fork. */
static bool
rise(uint64_t begin, uint64_t end, union glperfmon_value *value)
{
   value->u64 = end - begin;
   return end >= begin;
}

static bool
thread_rise(const struct software_sample *sample, unsigned total, union glperfmon_value *value)
{
   return rise(sample->begin.thread[total], sample->end.thread[total], value);
}

#define READER(name)                                                                               \
   bool software_read_##name(const struct software_sample *sample, unsigned source,                \
                             union glperfmon_value *value)

READER(wall_time)
{
   return rise(sample->begin.wall_time, sample->end.wall_time, value);
}

READER(thread_time)
{
   return thread_rise(sample, THREAD_TIME, value);
}

READER(process_time)
{
   return rise(sample->begin.process_time, sample->end.process_time, value);
}

READER(off_cpu_time)
{
   union glperfmon_value wall, on_cpu;

   if (!software_read_wall_time(sample, source, &wall) ||
       !thread_rise(sample, THREAD_TIME, &on_cpu))
      return false;

   /* The two clocks drift apart by parts in a million. */
   value->u64 = wall.u64 > on_cpu.u64 ? wall.u64 - on_cpu.u64 : 0;
   return true;
}

READER(minor_faults)
{
   return thread_rise(sample, THREAD_MINOR_FAULTS, value);
}

READER(major_faults)
{
   return thread_rise(sample, THREAD_MAJOR_FAULTS, value);
}

READER(voluntary_switches)
{
   return thread_rise(sample, THREAD_VOLUNTARY_SWITCHES, value);
}

READER(involuntary_switches)
{
   return thread_rise(sample, THREAD_INVOLUNTARY_SWITCHES, value);
}

READER(run_queue_time)
{
   return thread_rise(sample, THREAD_RUN_QUEUE_TIME, value);
}

READER(resident_memory)
{
   value->u64 = sample->end.resident_bytes;
   return true;
}

READER(pmu_event)
{
   union glperfmon_value enabled, running;

   if (!thread_rise(sample, THREAD_PMU + PMU_EVENT_OF(source), value) ||
       !thread_rise(sample, THREAD_PMU + PMU_TIME_ENABLED, &enabled) ||
       !thread_rise(sample, THREAD_PMU + PMU_TIME_RUNNING, &running))
      return false;
   if (running.u64 == enabled.u64)
      return true;
   if (running.u64 == 0)
      return false;

   value->u64 = (uint64_t)((double)value->u64 * (double)enabled.u64 / (double)running.u64 + 0.5);
   return true;
}
