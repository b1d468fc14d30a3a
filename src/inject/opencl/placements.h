/* SPDX-License-Identifier: MIT */

/* Where a queue's latest commands were put on the timeline. The device's clock is known better with
 * each command, and they can be reported in any order, so the clock alone would shuffle them. All
 * zeroes is an empty list. */
#ifndef INJECT_OPENCL_PLACEMENTS_H
#define INJECT_OPENCL_PLACEMENTS_H

#include <stdint.h>

#define MAX_PLACEMENTS 32

struct period {
   uint64_t start, end;
};

struct placement {
   struct period on_device, on_host;
};

struct placements {
   uint64_t count;
   struct placement ring[MAX_PLACEMENTS]; /* in the device's order */
};

/* Adds a command, and returns its period on the host for the caller to set. Until then that is the
 * room between the commands that ran before it and those that ran after. */
struct period *placements_insert(struct placements *placements, struct period on_device);

#endif
