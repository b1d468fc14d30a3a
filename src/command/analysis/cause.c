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

/* A wait for a CPU can fall inside any call. With this share of the delay it is the cause. */
#define MIN_SHARE_OF_STARVING 0.7

#define MIN_JUMP 2

/* No driver needs a millisecond to copy less. */
#define MIN_BYTES_PER_MS (256 << 10)

/* Faults are counted and not timed, so they are judged by what one can cost. */
#define MINOR_FAULT_LOW_COST (1.0 * NS_PER_US)
#define MINOR_FAULT_HIGH_COST (8.0 * NS_PER_US)
#define MINOR_FAULT_WORST_COST (20.0 * NS_PER_US)
#define MAJOR_FAULT_HIGH_COST (10.0 * NS_PER_MS)

const char *
cause_name(enum cause cause)
{
   static const char *const names[CAUSE_COUNT] = {
      [CAUSE_SHADER] = "shader",     [CAUSE_UPLOAD] = "upload",
      [CAUSE_READBACK] = "readback", [CAUSE_GPU_WAIT] = "gpu-wait",
      [CAUSE_DRIVER] = "driver",     [CAUSE_SWAP] = "swap",
      [CAUSE_OFF_CPU] = "off-cpu",   [CAUSE_PAGE_FAULTS] = "page-faults",
      [CAUSE_PROGRAM] = "program",   [CAUSE_UNKNOWN] = "unknown",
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
share_out(const double added[EVIDENCE_COUNT], double times[CAUSE_COUNT])
{
   double outside_calls = added[EVIDENCE_DURATION], inside_calls = 0;

   for (int call = 0; call < NUM_TIMED_CALLS; call++) {
      times[call] = rise(added[call]);
      inside_calls += times[call];
      outside_calls -= added[call];
   }
   if (isnan(outside_calls))
      return DOUBT_NO_CALL_TIMES;
   if (isnan(added[EVIDENCE_THREAD_TIME]))
      return DOUBT_NO_THREAD_TIME;

   times[CAUSE_PROGRAM] = rise(added[EVIDENCE_THREAD_TIME] - inside_calls);
   times[CAUSE_OFF_CPU] = rise(outside_calls - rise(added[EVIDENCE_THREAD_TIME]));

   double starved = fmin(rise(added[EVIDENCE_RUN_QUEUE_TIME]), times[CAUSE_OFF_CPU]);
   if (added[EVIDENCE_THREAD_TIME] >= MIN_SHARE_OF_PREEMPTED_WORK * outside_calls &&
       times[CAUSE_PROGRAM] > 0) {
      times[CAUSE_PROGRAM] += starved;
      times[CAUSE_OFF_CPU] -= starved;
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
weigh_faults(struct verdict *verdict, const double added[EVIDENCE_COUNT], const double *times)
{
   double copying = times[CAUSE_SHADER] + times[CAUSE_UPLOAD] + times[CAUSE_READBACK];
   double own_faults = added[EVIDENCE_MINOR_FAULTS] - copying / MINOR_FAULT_LOW_COST;
   double own_work = added[EVIDENCE_THREAD_TIME] - copying;

   if (verdict->suspect == CAUSE_OFF_CPU &&
       added[EVIDENCE_MAJOR_FAULTS] * MAJOR_FAULT_HIGH_COST >= verdict->time) {
      verdict->suspect = CAUSE_PAGE_FAULTS;
      verdict->faults_are_major = true;
   } else if (verdict->suspect == CAUSE_PROGRAM) {
      if (own_faults * MINOR_FAULT_HIGH_COST >= own_work)
         verdict->suspect = CAUSE_PAGE_FAULTS;
      else if (own_faults * MINOR_FAULT_WORST_COST >= own_work)
         verdict->doubt = DOUBT_SOME_FAULTS;
   }
}

/* With glthread, a compile or an upload only joins a queue, and its time shows as a wait for the
 * driver's thread. The counts of those calls tell what that thread was given. */
static void
name_driver_threads_work(struct verdict *verdict, const double added[EVIDENCE_COUNT],
                         const struct evidence *usual)
{
   double bytes = rise(added[EVIDENCE_BUFFER_BYTES]) + rise(added[EVIDENCE_TEXTURE_BYTES]);

   if (added[EVIDENCE_COMPILES] >= 0.5 || added[EVIDENCE_LINKS] >= 0.5 ||
       (added[EVIDENCE_SHADER_TIME] > 0 && usual->of[EVIDENCE_SHADER_TIME] == 0))
      verdict->suspect = CAUSE_SHADER;
   else if (bytes >= MIN_BYTES_PER_MS * verdict->time / NS_PER_MS)
      verdict->suspect = CAUSE_UPLOAD;
   verdict->is_on_driver_thread = verdict->suspect != CAUSE_DRIVER;
}

void
cause_find_jump(struct verdict *verdict, const struct evidence *seen, const struct evidence *usual)
{
   for (enum evidence_item item = EVIDENCE_FRAGMENTS; item <= EVIDENCE_DRAWS; item++) {
      double ratio = seen->of[item] / fmax(usual->of[item], 1);

      if (!isnan(usual->of[item]) && ratio >= MIN_JUMP && ratio >= MIN_JUMP * verdict->jump_ratio) {
         verdict->jumped = item;
         verdict->jump_ratio = ratio;
      }
   }
}

/* On a software renderer, more rendering takes the thread's CPU away too, so the process must not
 * have done much more. */
static bool
was_starved(const double added[EVIDENCE_COUNT])
{
   double delay = added[EVIDENCE_DURATION];

   return added[EVIDENCE_RUN_QUEUE_TIME] >= MIN_SHARE_OF_STARVING * delay &&
          added[EVIDENCE_THREAD_TIME] < MIN_SHARE_OF_PREEMPTED_WORK * delay &&
          !(added[EVIDENCE_PROCESS_TIME] >= MIN_SHARE * delay);
}

struct verdict
cause_find(const struct evidence *seen, const struct evidence *usual)
{
   double added[EVIDENCE_COUNT], times[CAUSE_COUNT] = {0};

   for (int item = 0; item < EVIDENCE_COUNT; item++)
      added[item] = seen->of[item] - usual->of[item];

   struct verdict verdict = {.run_queue_time = added[EVIDENCE_RUN_QUEUE_TIME],
                             .gpu_busy_time = added[EVIDENCE_BUSY_TIME]};
   if (was_starved(added)) {
      verdict.cause = verdict.suspect = CAUSE_OFF_CPU;
      verdict.time = fmin(verdict.run_queue_time, added[EVIDENCE_DURATION]);
      return verdict;
   }

   enum doubt gap = share_out(added, times);
   if (times[CAUSE_DRIVER] > 0) {
      struct verdict queued = {.suspect = CAUSE_DRIVER, .time = times[CAUSE_DRIVER]};

      name_driver_threads_work(&queued, added, usual);
      verdict.is_on_driver_thread =
         queued.is_on_driver_thread && queued.time > times[queued.suspect];
      times[CAUSE_DRIVER] = 0;
      times[queued.suspect] += queued.time;
   }
   for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
      if (times[cause] > times[verdict.suspect])
         verdict.suspect = cause;
   }
   verdict.time = times[verdict.suspect];
   verdict.is_on_driver_thread &= verdict.suspect <= CAUSE_UPLOAD;

   /* All that is not accounted for might belong to one suspect that was not recorded. */
   if (gap)
      times[CAUSE_UNKNOWN] = added[EVIDENCE_DURATION] - verdict.time;

   if (stands_out(verdict.suspect, times, added[EVIDENCE_DURATION]))
      weigh_faults(&verdict, added, times);
   else
      verdict.doubt = gap ? gap : DOUBT_SPREAD;

   if (verdict.suspect == CAUSE_OFF_CPU &&
       added[EVIDENCE_FIRST_DRAW_TIME] - rise(verdict.run_queue_time) >= verdict.time / 2) {
      verdict.suspect = CAUSE_SWAP;
      verdict.is_in_first_draw = true;
   }
   verdict.cause = verdict.doubt ? CAUSE_UNKNOWN : verdict.suspect;
   return verdict;
}
