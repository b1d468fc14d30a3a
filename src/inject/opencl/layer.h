/* SPDX-License-Identifier: MIT */

/* Our place in the OpenCL loader's chain of layers. */
#ifndef INJECT_OPENCL_LAYER_H
#define INJECT_OPENCL_LAYER_H

#include <stdbool.h>

#include "inject/opencl/api.h"

/* The next layer, or the loader's way to the drivers. */
extern cl_icd_dispatch below;

/* From xml/api/opencl.xml. The loader passes over what is NULL. */
extern const cl_icd_dispatch opencl_hooks;

/* Guards the queues and their commands. The driver is never called under it, because the driver's
 * callbacks take it, perhaps under locks of their own. */
void layer_lock(void);
void layer_unlock(void);

/* Whether a recording or a monitor wants the commands that are enqueued now. */
bool layer_is_measuring(void);

/* clInitLayer, for the entry library. */
__attribute__((visibility("default"))) __typeof__(clInitLayer) glperfmon_opencl_init_layer;

#endif
