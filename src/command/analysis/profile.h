/* SPDX-License-Identifier: MIT */

/* Where a window's thread spends its healthy frames, from the steady samples. */
#ifndef COMMAND_ANALYSIS_PROFILE_H
#define COMMAND_ANALYSIS_PROFILE_H

#include "command/analysis/call_tree.h"
#include "command/analysis/samples.h"

/* A function's own time, with what it spends in the C and C++ libraries. */
struct function_cost {
   const struct function *function; /* NULL for all of the GL driver, or of glperfmon */
   enum owner owner;
   const struct location *line; /* the costliest */
   double time;                 /* per frame */
   uint64_t num_samples;
};

struct profile {
   struct call_tree running, sleeping;
   ARRAY(struct function_cost) costs; /* costliest first */
   uint64_t num_samples;              /* of running code */
};

/* The frames that a profile is of. */
struct healthy_frames {
   struct stretch all;
   uint64_t count;
   ARRAY(int64_t) tids;
   ARRAY(struct stretch) stutters; /* to leave out */
};

/* Sorts the stutters. */
void profile_init(struct profile *profile, const struct reader *reader, const struct code *code,
                  struct healthy_frames *frames);
void profile_finish(struct profile *profile);

#endif
