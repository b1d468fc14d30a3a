/* SPDX-License-Identifier: MIT */

/* The driver counts for one monitor at a time, and a frame encloses its passes as they enclose each
 * other. So when passes want its counters, each frame gives them to one level of that nesting. */
#ifndef INJECT_CAPTURE_PASS_TURNS_H
#define INJECT_CAPTURE_PASS_TURNS_H

#include "inject/capture/series.h"

/* A pass's level is its depth plus 1. */
#define LEVEL_OF_FRAME 0

/* Has an interval that is about to begin leave the driver's counters out, unless `frame` is the
 * turn of its level. `slices` is the context's series for frames. */
void pass_turns_apply(struct interval *interval, unsigned level, const struct series *slices,
                      uint64_t frame);

#endif
