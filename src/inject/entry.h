/* SPDX-License-Identifier: MIT */

/* What the entry libraries call in the layer, which holds the process's one copy of the state. Each
 * function here is also listed in layer.sym. */
#ifndef INJECT_ENTRY_H
#define INJECT_ENTRY_H

#include <stdint.h>

#include "util/libraries.h"

#define LAYER_EXPORT __attribute__((visibility("default")))

/* The shape that __glx_Main and __egl_Main share. */
typedef int vendor_main(uint32_t version, const void *exports, void *vendor, void *imports);

/* Runs `real`, and puts the layer into the imports that it filled. */
typedef int vendor_wrapper(vendor_main *real, uint32_t version, const void *exports, void *vendor,
                           void *imports);

LAYER_EXPORT vendor_wrapper glperfmon_wrap_glx;
LAYER_EXPORT vendor_wrapper glperfmon_wrap_egl;

/* Starts the ITT collector, and returns the functions for its exported stubs. */
LAYER_EXPORT const struct itt_exports *glperfmon_itt_start(void);

/* Fills the table of one copy of ITT's static part. */
struct itt_static_part;
LAYER_EXPORT void glperfmon_itt_serve(struct itt_static_part *part);

#endif
