/* SPDX-License-Identifier: MIT */
#ifndef LAYER_HOST_H
#define LAYER_HOST_H

#include "layer/context.h"

/* The services that the layer gives the backends of one context. */
struct glperfmon_host layer_host(struct layer_context *ctx);

#endif
