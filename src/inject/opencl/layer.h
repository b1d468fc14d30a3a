/* SPDX-License-Identifier: MIT */

/* Our place in the OpenCL loader's chain of layers. */
#ifndef INJECT_OPENCL_LAYER_H
#define INJECT_OPENCL_LAYER_H

#include "inject/opencl/api.h"

/* The next layer, or the loader's way to the drivers. */
extern cl_icd_dispatch below;

/* From xml/api/opencl.xml. The loader passes over what is NULL. */
extern const cl_icd_dispatch opencl_hooks;

/* CLOCK_MONOTONIC for less, where some tens of nanoseconds either way do no harm. */
uint64_t layer_rough_now(void);

/* clInitLayer, for the entry library. */
__attribute__((visibility("default"))) __typeof__(clInitLayer) glperfmon_opencl_init_layer;

#endif
