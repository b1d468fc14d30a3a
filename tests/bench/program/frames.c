/* SPDX-License-Identifier: MIT */

/* Whole frames, for the recorder and its peers. */
#include "setup.h"
#include "workload.h"

static void
empty_frame(struct job *job, unsigned count)
{
   while (count--)
      window_swap();
}

static void
cleared_frame(struct job *job, unsigned count)
{
   while (count--) {
      glClear(GL_COLOR_BUFFER_BIT);
      window_swap();
   }
}

const struct workload frame_workloads[] = {
   {"empty-frame", empty_frame},
   {"cleared-frame", cleared_frame},
   {NULL},
};
