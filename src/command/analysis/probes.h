/* SPDX-License-Identifier: MIT */

/* The probe frames that timed a window's passes and programs. They are not evenly spaced, so each
 * has a weight: the number of frames after start-up that are nearer to it than to any other.
 * Where the pace changes between two probes, each gets the frames at its own pace. */
#ifndef COMMAND_ANALYSIS_PROBES_H
#define COMMAND_ANALYSIS_PROBES_H

#include "command/analysis/frame_times.h"
#include "util/array.h"

struct probe {
   int64_t frame;
   double weight;
};

typedef ARRAY(struct probe) probe_list;

/* Lists those among these frames, in order. Free the list's items. */
probe_list probes_read(const struct reader *reader, int64_t window,
                       const struct frame_times *times);

/* 0 for a frame that is not listed. */
double probes_weight(const probe_list *probes, int64_t frame);

/* What one pass or program did in one probe frame. */
struct probe_sample {
   int64_t frame;
   double weight;
   double time;
   double work; /* its draws, vertices and fragments together */
};

typedef ARRAY(struct probe_sample) probe_samples;

/* Adds a run to the samples, which come frame by frame. */
void probe_samples_add(probe_samples *samples, struct probe_sample run);

/* The weighted sum of the times. There are few, and another process can make any one of them
 * several times too long. So where three in a row did alike work, their median stands for the
 * middle one. */
double probe_samples_sum(const probe_samples *samples);

#endif
