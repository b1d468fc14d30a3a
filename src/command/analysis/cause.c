/* SPDX-License-Identifier: MIT */
#include "command/analysis/cause.h"

#include <math.h>

#include "util/clock.h"

/* A cause explains this much of the delay, and this many times what the next suspect does. */
#define MIN_SHARE 0.4
#define MIN_LEAD 1.25

/* On a busy machine, extra work brings waits for a CPU with it. From this share it gets the blame.
 */
#define MIN_SHARE_OF_PREEMPTED_WORK 0.2

/* Faults are counted and not timed, so they are judged by what one can cost. */
#define MINOR_FAULT_LOW_COST (1.0 * NS_PER_US)
#define MINOR_FAULT_HIGH_COST (8.0 * NS_PER_US)
#define MINOR_FAULT_WORST_COST (20.0 * NS_PER_US)
#define MAJOR_FAULT_HIGH_COST (10.0 * NS_PER_MS)

const char *
cause_name(enum cause cause)
{
   static const char *const names[CAUSE_COUNT] = {
      [CAUSE_SHADER] = "shader",
      [CAUSE_UPLOAD] = "upload",
      [CAUSE_READBACK] = "readback",
      [CAUSE_GPU_WAIT] = "gpu-wait",
      [CAUSE_SWAP] = "swap",
      [CAUSE_OFF_CPU] = "off-cpu",
      [CAUSE_PAGE_FAULTS] = "page-faults",
      [CAUSE_PROGRAM] = "program",
      [CAUSE_UNKNOWN] = "unknown",
   };

   return names[cause];
}

/* 0 for a fall, and for NaN. */
static double
rise(double change)
{
   return change > 0 ? change : 0;
}

/* Gives each suspect the least that it must have added. We cannot tell whether the thread ran or
 * waited inside a GL call, so the calls' time is taken off both. */
static enum doubt
share_out(const double added[CLUE_COUNT], bool was_preempted, double times[CAUSE_COUNT])
{
   double outside_calls = added[CLUE_DURATION], inside_calls = 0;

   for (int call = 0; call < NUM_CALL_CLUES; call++) {
      times[call] = rise(added[call]);
      inside_calls += times[call];
      outside_calls -= added[call];
   }
   if (isnan(outside_calls))
      return DOUBT_NO_CALL_TIMES;
   if (isnan(added[CLUE_THREAD_TIME]))
      return DOUBT_NO_THREAD_TIME;

   times[CAUSE_PROGRAM] = rise(added[CLUE_THREAD_TIME] - inside_calls);
   times[CAUSE_OFF_CPU] = rise(outside_calls - rise(added[CLUE_THREAD_TIME]));
   if (was_preempted && added[CLUE_THREAD_TIME] >= MIN_SHARE_OF_PREEMPTED_WORK * outside_calls &&
       times[CAUSE_PROGRAM] > 0) {
      times[CAUSE_PROGRAM] += times[CAUSE_OFF_CPU];
      times[CAUSE_OFF_CPU] = 0;
   }
   return DOUBT_NONE;
}

static bool
stands_out(enum cause suspect, const double times[CAUSE_COUNT], double delay)
{
   for (enum cause other = 0; other < CAUSE_COUNT; other++) {
      if (other != suspect && times[suspect] < MIN_LEAD * times[other])
         return false;
   }
   return times[suspect] >= MIN_SHARE * delay;
}

static void
weigh_faults(struct verdict *verdict, const double added[CLUE_COUNT], const double *times)
{
   double copying = times[CAUSE_SHADER] + times[CAUSE_UPLOAD] + times[CAUSE_READBACK];
   double own_faults = added[CLUE_MINOR_FAULTS] - copying / MINOR_FAULT_LOW_COST;
   double own_work = added[CLUE_THREAD_TIME] - copying;

   if (verdict->suspect == CAUSE_OFF_CPU &&
       added[CLUE_MAJOR_FAULTS] * MAJOR_FAULT_HIGH_COST >= verdict->time) {
      verdict->suspect = CAUSE_PAGE_FAULTS;
      verdict->faults_are_major = true;
   } else if (verdict->suspect == CAUSE_PROGRAM) {
      if (own_faults * MINOR_FAULT_HIGH_COST >= own_work)
         verdict->suspect = CAUSE_PAGE_FAULTS;
      else if (own_faults * MINOR_FAULT_WORST_COST >= own_work)
         verdict->doubt = DOUBT_SOME_FAULTS;
   }
}

struct verdict
cause_find(const struct evidence *seen, const struct evidence *usual)
{
   double added[CLUE_COUNT], times[CAUSE_COUNT] = {0};
   struct verdict verdict = {0};

   for (int clue = 0; clue < CLUE_COUNT; clue++)
      added[clue] = seen->of[clue] - usual->of[clue];
   verdict.was_preempted = added[CLUE_PREEMPTIONS] > 0.5 && added[CLUE_SLEEPS] < 0.5;

   enum doubt gap = share_out(added, verdict.was_preempted, times);
   for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
      if (times[cause] > times[verdict.suspect])
         verdict.suspect = cause;
   }
   verdict.time = times[verdict.suspect];

   /* All that is not accounted for might belong to one suspect that was not recorded. */
   if (gap)
      times[CAUSE_UNKNOWN] = added[CLUE_DURATION] - verdict.time;

   if (stands_out(verdict.suspect, times, added[CLUE_DURATION]))
      weigh_faults(&verdict, added, times);
   else
      verdict.doubt = gap ? gap : DOUBT_SPREAD;
   verdict.cause = verdict.doubt ? CAUSE_UNKNOWN : verdict.suspect;
   return verdict;
}
