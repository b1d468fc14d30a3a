/* SPDX-License-Identifier: MIT */

/* Learns how long a window's frames take from occasional looks at it, and so when one is late. */
#ifndef COMMAND_STACKS_PACE_H
#define COMMAND_STACKS_PACE_H

#include <stdint.h>

/* All zeroes is a window that has not been seen. */
struct pace {
   uint64_t frame, start; /* of the open frame */
   uint64_t deadline;
   uint64_t durations[9]; /* the latest that were seen */
   uint64_t num_durations;
};

void pace_update(struct pace *pace, uint64_t frame, uint64_t start);

#endif
