/* SPDX-License-Identifier: MIT */

/* Calls of the extension. */
#include <unistd.h>

#include "setup.h"
#include "workload.h"

#define MAX_GROUP_SIZE 16384

static void
cycle(struct job *job, unsigned count)
{
   GLuint monitor = job->monitor, available, size, records[4 * MAX_SELECTED];
   GLint written;

   while (count--) {
      gl.BeginPerfMonitorAMD(monitor);
      gl.EndPerfMonitorAMD(monitor);
      gl.GetPerfMonitorCounterDataAMD(monitor, GL_PERFMON_RESULT_AVAILABLE_AMD, sizeof(available),
                                      &available, NULL);
      gl.GetPerfMonitorCounterDataAMD(monitor, GL_PERFMON_RESULT_SIZE_AMD, sizeof(size), &size,
                                      NULL);
      gl.GetPerfMonitorCounterDataAMD(monitor, GL_PERFMON_RESULT_AMD, sizeof(records), records,
                                      &written);
      REQUIRE(written > 0);
   }
}

static void
begin_end(struct job *job, unsigned count)
{
   while (count--) {
      gl.BeginPerfMonitorAMD(job->monitor);
      gl.EndPerfMonitorAMD(job->monitor);
   }
}

static void
gen_select_delete(struct job *job, unsigned count)
{
   while (count--) {
      GLuint monitor = gl_create_monitor(&job->selection);

      gl.DeletePerfMonitorsAMD(1, &monitor);
   }
}

static void
hold(struct job *job, unsigned count)
{
   while (count--)
      gl_create_monitor(&job->selection);
}

static void
list_group(GLuint group, bool with_names)
{
   static GLuint ids[MAX_GROUP_SIZE];
   GLint num_counters;
   char name[128];

   gl.GetPerfMonitorCountersAMD(group, &num_counters, NULL, MAX_GROUP_SIZE, ids);
   REQUIRE(num_counters <= MAX_GROUP_SIZE);
   if (!with_names)
      return;

   gl.GetPerfMonitorGroupStringAMD(group, sizeof(name), NULL, name);
   for (GLint i = 0; i < num_counters; i++)
      gl.GetPerfMonitorCounterStringAMD(group, ids[i], sizeof(name), NULL, name);
}

/* The number says whether to ask for names as well as ids. */
static void
list(struct job *job, unsigned count)
{
   GLuint groups[256];
   GLint num_groups, room = sizeof(groups) / sizeof(*groups);

   while (count--) {
      gl.GetPerfMonitorGroupsAMD(&num_groups, room, groups);
      REQUIRE(num_groups <= room);
      for (GLint i = 0; i < num_groups; i++)
         list_group(groups[i], job->numbers[0]);
   }
}

static void
sleep_milliseconds(struct job *job, unsigned count)
{
   usleep(count * 1000);
}

const struct workload monitor_workloads[] = {
   {"cycle", cycle},
   {"begin-end", begin_end},
   {"gen-select-delete", gen_select_delete},
   {"hold", hold},
   {"list", list},
   {"sleep", sleep_milliseconds},
   {"sleep-monitored", sleep_milliseconds, .monitored = true},
   {0},
};
