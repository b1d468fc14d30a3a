/* SPDX-License-Identifier: MIT */

/* What a thread was doing when its stack was taken. */
#ifndef COMMAND_RECORDING_ACTIVITY_H
#define COMMAND_RECORDING_ACTIVITY_H

enum activity {
   ACTIVITY_RUNNING,
   ACTIVITY_FAULTING,

   /* In all of these it slept. */
   ACTIVITY_READING,
   ACTIVITY_WRITING,
   ACTIVITY_OPENING,
   ACTIVITY_LOCK,
   ACTIVITY_TIMER,
   ACTIVITY_EVENTS,
   ACTIVITY_CHILD,
   ACTIVITY_DEVICE,
   ACTIVITY_PAGING,
   ACTIVITY_STOPPED,
   ACTIVITY_SYSTEM_CALL,
   ACTIVITY_COUNT
};

/* As the recording has it. */
static inline const char *
activity_name(enum activity activity)
{
   static const char *const names[ACTIVITY_COUNT] = {
      [ACTIVITY_RUNNING] = "running",
      [ACTIVITY_FAULTING] = "faulting",
      [ACTIVITY_READING] = "reading",
      [ACTIVITY_WRITING] = "writing",
      [ACTIVITY_OPENING] = "opening",
      [ACTIVITY_LOCK] = "lock",
      [ACTIVITY_TIMER] = "timer",
      [ACTIVITY_EVENTS] = "events",
      [ACTIVITY_CHILD] = "child",
      [ACTIVITY_DEVICE] = "device",
      [ACTIVITY_PAGING] = "paging",
      [ACTIVITY_STOPPED] = "stopped",
      [ACTIVITY_SYSTEM_CALL] = "system-call",
   };

   return names[activity];
}

#endif
