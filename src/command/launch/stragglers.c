/* SPDX-License-Identifier: MIT */
#include "command/launch/stragglers.h"

#include "util/clock.h"
#include "util/log.h"

/* How long a process has to start GL. With our own ending, the shell is back within two seconds. */
#define GRACE_NS (1700 * NS_PER_MS)

/* A process that has loaded GL and uses this much CPU time within the grace is still starting. */
#define LOADING_CPU_NS (150 * NS_PER_MS)

/* One that was recorded may have become another program since. */
static bool
is_being_recorded(const struct process *process)
{
   if (!process->is_recorded)
      return false;

   unsigned libraries = process_read_libraries(process);
   return !libraries || libraries & LIBRARY_LAYER;
}

static bool
is_loading(struct process *process)
{
   if (process->cpu_time - process->noted_cpu_time < LOADING_CPU_NS)
      return false;

   process->noted_cpu_time = process->cpu_time;

   unsigned libraries = process_read_libraries(process);
   return libraries & LIBRARY_GLVND && libraries & LIBRARY_AUDIT;
}

bool
stragglers_should_wait(struct stragglers *stragglers, struct descendants *descendants,
                       bool has_interrupted)
{
   const struct process *waiting = NULL, *active = NULL;
   uint64_t now = clock_now_ns();

   descendants_foreach (process, descendants) {
      if (!stragglers->deadline)
         process->noted_cpu_time = process->cpu_time;
      if (is_being_recorded(process) || (!has_interrupted && is_loading(process)))
         active = process;
      waiting = process;
   }

   if (!stragglers->deadline || (active && !has_interrupted))
      stragglers->deadline = now + GRACE_NS;
   if (active && !has_interrupted && !stragglers->has_told_user) {
      log_line("waiting for %s (process %d), which outlives the program", active->name,
               active->pid);
      stragglers->has_told_user = true;
   }

   if (has_interrupted)
      waiting = active;
   if (waiting && now >= stragglers->deadline)
      log_line("%s (process %d) runs on, and is not recorded from here", waiting->name,
               waiting->pid);
   return waiting && now < stragglers->deadline;
}
