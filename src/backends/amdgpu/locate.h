/* SPDX-License-Identifier: MIT */
#ifndef AMDGPU_LOCATE_H
#define AMDGPU_LOCATE_H

#include <glperfmon/backend.h>

#include "backends/amdgpu/node.h"

/* Finds the render node of the GPU under the host's GL context, without opening or waking any.
 * Returns NULL, or why there is none. */
const char *locate_render_node(const struct glperfmon_host *host, struct node_path *path);

#endif
