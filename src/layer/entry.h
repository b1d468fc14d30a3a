/* SPDX-License-Identifier: MIT */

/* What the entry libraries call in the layer, which holds the process's one copy of the state. Each
 * function here is also listed in layer.sym. */
#ifndef LAYER_ENTRY_H
#define LAYER_ENTRY_H

#include <stdint.h>

#define AUDIT_LIBRARY "libglperfmon-audit.so"
#define LAYER_LIBRARY "libglperfmon-layer.so"

#define LAYER_EXPORT __attribute__((visibility("default")))

/* The shape that __glx_Main and __egl_Main share. */
typedef int vendor_main(uint32_t version, const void *exports, void *vendor, void *imports);

/* Runs `real`, and puts the layer into the imports that it filled. */
typedef int vendor_wrapper(vendor_main *real, uint32_t version, const void *exports, void *vendor,
                           void *imports);

LAYER_EXPORT vendor_wrapper glperfmon_wrap_glx;
LAYER_EXPORT vendor_wrapper glperfmon_wrap_egl;

#endif
