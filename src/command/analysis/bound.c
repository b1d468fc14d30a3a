/* SPDX-License-Identifier: MIT */
#include "command/analysis/bound.h"

#include <math.h>

/* A GPU that takes this much of the frame is what the swap waits for. */
#define BUSY_GPU_SHARE 0.8

static enum bound
bound_of(const double *of, bool gpu_is_software)
{
   double duration = of[CLUE_DURATION], swap = of[CLUE_SWAP_TIME], thread = of[CLUE_THREAD_TIME];
   double gpu_wait = of[CLUE_GPU_WAIT_TIME] + of[CLUE_READBACK_TIME];

   if (isnan(swap + gpu_wait))
      return BOUND_UNKNOWN;

   double outside_waits = duration - swap - gpu_wait;
   bool gpu_is_busy = of[CLUE_GPU_TIME] >= BUSY_GPU_SHARE * duration;

   /* A software renderer's clock can miss its work, and its threads can take the program's CPU. */
   bool renderer_is_busy =
      gpu_is_software && of[CLUE_PROCESS_TIME] - thread >= (duration - thread) / 2;

   if (outside_waits <= duration / 2)
      return gpu_wait >= swap || gpu_is_busy || renderer_is_busy ? BOUND_GPU : BOUND_SWAP;
   if (thread < outside_waits / 2)
      return gpu_is_busy && renderer_is_busy ? BOUND_GPU : BOUND_OFF_CPU;
   return BOUND_CPU;
}

void
bound_vote(struct bound_votes *votes, const struct evidence *frame)
{
   votes->time[bound_of(frame->of, votes->gpu_is_software)] += frame->of[CLUE_DURATION];
}

enum bound
bound_winner(const struct bound_votes *votes)
{
   enum bound winner = BOUND_UNKNOWN;

   for (enum bound bound = 0; bound < BOUND_COUNT; bound++) {
      if (votes->time[bound] > votes->time[winner])
         winner = bound;
   }
   return winner;
}

double
bound_share(const struct bound_votes *votes, enum bound bound)
{
   double total = 0;

   for (int i = 0; i < BOUND_COUNT; i++)
      total += votes->time[i];
   return total > 0 ? votes->time[bound] / total : 0;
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
