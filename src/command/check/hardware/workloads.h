/* SPDX-License-Identifier: MIT */

/* Pieces of work whose effect on the counters is known beforehand. */
#ifndef COMMAND_CHECK_HARDWARE_WORKLOADS_H
#define COMMAND_CHECK_HARDWARE_WORKLOADS_H

#include <stdbool.h>

/* A workload comes after those that it is compared with. */
enum workload {
   NO_WORKLOAD,
   IDLE,
   NEW_TEXTURE,
   CPU_LOOP,
   CALLS,
   TRIANGLES,
   CULLED_TRIANGLES,
   GEOMETRY_SHADER,
   TESSELLATION,
   COMPUTE,
   SHADING,
   DOUBLE_SHADING,
   LONG_SHADING,
   HIDDEN_LAYERS,
   TEXTURE_64_MIB,
   TEXTURE_256_KIB,
   TEXTURE_64_KIB,
   TEXTURE_4_KIB,
   WORKLOAD_COUNT,
};

/* What the workloads consist of. */
enum {
   NUM_DRAWS = 10,
   TRIANGLES_PER_DRAW = 200,
   NUM_TRIANGLES = NUM_DRAWS * TRIANGLES_PER_DRAW,
   SAMPLES_PER_TRIANGLE = 16,
   NUM_CALLS = 7,
   BYTES_PER_CALL = 4096,
   NEW_BYTES = 16 << 20, /* of NEW_TEXTURE, and of the memory that CPU_LOOP touches */
   COMPUTE_INVOCATIONS = 4096,
   SHADER_STEPS = 32,
   TEXTURE_SAMPLES = 4,
   NUM_LAYERS = 10,
};

struct work_done {
   double ns;
   double pixels;      /* that were drawn over, by the workloads from SHADING on */
   bool is_impossible; /* the driver lacks what it needs */
};

const char *workload_name(enum workload workload);

/* Sets up what they share, and sizes them to the GPU's speed. False if the driver cannot. */
bool workloads_init(void);

/* Does what must not be measured, and waits for it. False if the driver cannot run it. */
bool workload_prepare(enum workload workload);

/* May be repeated. The GPU has finished when it returns. */
struct work_done workload_run(enum workload workload);

#endif
