/* SPDX-License-Identifier: MIT */
#include "command/analysis/bound.h"

#include <math.h>

#include "util/macros.h"

/* A GPU that takes this much of the frame is what the swap waits for. */
#define BUSY_GPU_SHARE 0.8

/* Runs of frames, evenly spaced. */
#define NUM_RUNS 256
#define RUN_LENGTH 16

/* A display paces frames to within this share of each other, which rendering alone does not. */
#define MAX_JITTER_OF_DISPLAY 0.03

/* A renderer that is starved of CPUs still runs for this share of the wait for it. */
#define MIN_SHARE_OF_RENDERING 0.08

struct machine {
   bool gpu_is_software;
   bool may_be_paced;
};

/* Timestamps include the GPU's idle time, so the kernel's count comes first. */
static double
gpu_busy_time(const double *of)
{
   return isnan(of[EVIDENCE_ENGINE_TIME]) ? of[EVIDENCE_GPU_TIME] : of[EVIDENCE_ENGINE_TIME];
}

/* How much CPU a software renderer's threads get depends on the machine's load. */
static bool
renderer_is_busy(const double *of, struct machine machine)
{
   double thread = of[EVIDENCE_THREAD_TIME];
   double share = (of[EVIDENCE_PROCESS_TIME] - thread) / (of[EVIDENCE_DURATION] - thread);

   return machine.gpu_is_software && share >= (machine.may_be_paced ? 0.5 : MIN_SHARE_OF_RENDERING);
}

static enum bound
bound_of(const double *of, struct machine machine)
{
   double duration = of[EVIDENCE_DURATION], thread = of[EVIDENCE_THREAD_TIME];
   double swap = of[EVIDENCE_SWAP_TIME], driver = of[EVIDENCE_DRIVER_WAIT_TIME];
   double gpu_wait = of[EVIDENCE_GPU_WAIT_TIME] + of[EVIDENCE_READBACK_TIME];
   bool gpu_is_busy = gpu_busy_time(of) >= BUSY_GPU_SHARE * duration;

   if (isnan(swap + gpu_wait))
      return BOUND_UNKNOWN;

   /* Drivers also wait for a free back buffer in the first draw, and for the GPU in a mapping. What
    * such a call took beyond all the time that the thread was awake must have been a wait. */
   double awake = thread + fmax(of[EVIDENCE_RUN_QUEUE_TIME], 0);
   swap += fmax(of[EVIDENCE_FIRST_DRAW_TIME] - awake, 0);
   gpu_wait += fmax(of[EVIDENCE_UPLOAD_TIME] - awake, 0);

   double outside_waits = duration - swap - gpu_wait;
   if (outside_waits <= duration / 2)
      return gpu_wait >= swap || gpu_is_busy || renderer_is_busy(of, machine) ? BOUND_GPU
                                                                              : BOUND_SWAP;
   if (driver >= outside_waits / 2)
      return BOUND_CPU;
   if (isnan(thread))
      return BOUND_UNKNOWN;

   /* A thread that waits for a CPU has work to do. Beside a GPU that is known to be busy, its other
    * sleeps are waits for that too. */
   if (gpu_is_busy && (!isnan(of[EVIDENCE_ENGINE_TIME]) || renderer_is_busy(of, machine)))
      return awake + driver >= duration / 2 ? BOUND_CPU : BOUND_GPU;
   return awake + driver >= outside_waits / 2 ? BOUND_CPU : BOUND_OFF_CPU;
}

static bool
is_regular(const struct distribution *durations)
{
   return durations->count &&
          distribution_percentile(durations, 75) - distribution_percentile(durations, 25) <=
             MAX_JITTER_OF_DISPLAY * distribution_percentile(durations, 50);
}

struct bound_verdict
bound_find(const struct frame_times *times, struct evidence_reader *source, bool gpu_is_software)
{
   const struct machine machine = {gpu_is_software, is_regular(&times->durations)};
   uint32_t count = times->list.count, stride = MAX2(count / NUM_RUNS, RUN_LENGTH);
   double votes[BOUND_COUNT] = {0}, total = 0, driver = 0, busy = 0, num_frames = 0, num_busy = 0;
   struct bound_verdict verdict = {BOUND_UNKNOWN};

   for (uint32_t i = 0; i < count;
        i += (i + 1) % stride == RUN_LENGTH ? stride - RUN_LENGTH + 1 : 1) {
      if (!timed_frame_is_ordinary(&times->list.items[i]))
         continue;

      const struct sample sample = evidence_read(source, times->list.items[i].number);
      const double *of = sample.evidence.of;
      bool busy_is_known = !isnan(of[EVIDENCE_BUSY_TIME]);

      votes[bound_of(of, machine)] += of[EVIDENCE_DURATION];
      total += of[EVIDENCE_DURATION];
      driver += of[EVIDENCE_DRIVER_WAIT_TIME];
      busy += busy_is_known ? fmin(of[EVIDENCE_BUSY_TIME], of[EVIDENCE_DURATION]) : 0;
      num_busy += busy_is_known;
      num_frames++;
   }

   for (enum bound bound = 0; bound < BOUND_COUNT; bound++) {
      if (votes[bound] > votes[verdict.winner])
         verdict.winner = bound;
   }
   verdict.share = total > 0 ? votes[verdict.winner] / total : 0;
   verdict.is_driver_thread = verdict.winner == BOUND_CPU && driver >= total / 3;
   verdict.frame_time = num_frames ? total / num_frames : NAN;
   verdict.gpu_busy_time = num_busy ? busy / num_busy : NAN;
   return verdict;
}

const char *
bound_name(enum bound bound)
{
   static const char *const names[BOUND_COUNT] = {
      [BOUND_UNKNOWN] = "unknown", [BOUND_CPU] = "cpu",         [BOUND_GPU] = "gpu",
      [BOUND_SWAP] = "swap",       [BOUND_OFF_CPU] = "off-cpu",
   };

   return names[bound];
}
