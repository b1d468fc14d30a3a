/* SPDX-License-Identifier: MIT */

/* Decides which of a window's frames are probe frames, and which were slow. Callers hold the lock.
 */
#ifndef INJECT_CAPTURE_PROBES_H
#define INJECT_CAPTURE_PROBES_H

#include <stdbool.h>

#include "inject/capture/recent.h"
#include "protocol/probes.h"

/* All zeroes is a new one. */
struct probes {
   /* The open frame. */
   enum probe_kind kind;
   uint64_t added_time;
   uint64_t gpu_time; /* that was measured by waiting */

   uint64_t allowance;  /* by how much the last probe may yet hold frames up unseen */
   uint64_t last_frame; /* the last probe's */

   bool has_long_segments; /* the last probe had several draws in one segment */
   uint64_t last_gpu_time; /* likewise the last probe's */

   uint64_t next_frame, count;
   int64_t credit; /* the time that probes may still add */

   struct recent durations;
   uint64_t usual_duration; /* 0 until it is known */
   uint64_t last_slow_frame;
   uint64_t scene_start, scene_duration; /* the frame at which the pace last changed, and to what */
};

/* Sets `kind`, which stays PROBE_NONE unless `is_possible`. */
void probes_begin_frame(struct probes *probes, uint64_t frame, bool is_possible);
void probes_end_frame(struct probes *probes, uint64_t frame, uint64_t duration);

#endif
