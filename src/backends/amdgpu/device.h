/* SPDX-License-Identifier: MIT */

/* One GPU and what it can count, shared by all the contexts on it. */
#ifndef AMDGPU_DEVICE_H
#define AMDGPU_DEVICE_H

#include "amdgpu_counters.h"
#include "backends/amdgpu/gauge.h"
#include "backends/amdgpu/node.h"
#include "backends/amdgpu/schedule.h"

struct device {
   struct device *next;
   atomic_uint references;
   struct node node;

   /* Fixed once it is probed. The gauges are empty ones, for queries to copy. */
   const char *unavailable[AMDGPU_NUM_QUERIES];
   struct gauge gauges[AMDGPU_NUM_QUERIES];

   struct channel_times times[CHANNEL_COUNT]; /* the sampler's, under its lock */
};

/* Opens and probes the GPU, unless another context has. Returns NULL, or why it cannot. */
const char *device_acquire(const struct node_path *path, struct device **device);

/* The caller must have a reference already. */
void device_retain(struct device *device);

/* Accepts NULL. */
void device_release(struct device *device);

#endif
