/* SPDX-License-Identifier: MIT */

/* What holds the frame rate back. Each frame votes with its duration. */
#ifndef COMMAND_ANALYSIS_BOUND_H
#define COMMAND_ANALYSIS_BOUND_H

#include "command/analysis/evidence.h"

enum bound {
   BOUND_UNKNOWN,
   BOUND_CPU,
   BOUND_GPU,
   BOUND_SWAP,
   BOUND_OFF_CPU,
   BOUND_COUNT
};

struct bound_votes {
   bool gpu_is_software;
   double time[BOUND_COUNT];
};

void bound_vote(struct bound_votes *votes, const struct evidence *frame);

enum bound bound_winner(const struct bound_votes *votes);

/* From 0 to 1. */
double bound_share(const struct bound_votes *votes, enum bound bound);

const char *bound_name(enum bound bound);

#endif
