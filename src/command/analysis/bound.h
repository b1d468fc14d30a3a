/* SPDX-License-Identifier: MIT */

/* What holds the frame rate back. A sample of the ordinary frames vote, each with its duration. */
#ifndef COMMAND_ANALYSIS_BOUND_H
#define COMMAND_ANALYSIS_BOUND_H

#include "command/analysis/evidence.h"
#include "command/analysis/frame_times.h"

enum bound {
   BOUND_UNKNOWN,
   BOUND_CPU,
   BOUND_GPU,
   BOUND_SWAP,
   BOUND_OFF_CPU,
   BOUND_COUNT
};

struct bound_verdict {
   enum bound winner;
   double share;                     /* of the votes, from 0 to 1 */
   bool is_driver_thread;            /* the CPU that holds it back is the one that runs glthread */
   double frame_time, gpu_busy_time; /* means; the second is NaN if it is not known */
};

struct bound_verdict bound_find(const struct frame_times *times, struct evidence_reader *source,
                                bool gpu_is_software);

const char *bound_name(enum bound bound);

#endif
