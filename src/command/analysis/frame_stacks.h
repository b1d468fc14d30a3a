/* SPDX-License-Identifier: MIT */

/* All the stacks that were taken in one frame, whether or not they explain anything. */
#ifndef COMMAND_ANALYSIS_FRAME_STACKS_H
#define COMMAND_ANALYSIS_FRAME_STACKS_H

#include "command/analysis/code.h"
#include "command/analysis/samples.h"

/* Samples that differ at most in the line of their innermost function. */
struct stack_total {
   int64_t stack; /* the first of them */
   enum activity activity;
   char *target;
   double weight;
};

struct frame_stacks {
   ARRAY(struct stack_total) totals; /* heaviest first, and those of page faults last */
   double sampled_time;
   double first_time; /* of a sample */
};

void frame_stacks_init(struct frame_stacks *stacks, const struct reader *reader,
                       const struct code *code, struct stretch frame);
void frame_stacks_finish(struct frame_stacks *stacks);

#endif
