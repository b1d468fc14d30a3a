/* SPDX-License-Identifier: MIT */
#ifndef INJECT_GL_HOST_H
#define INJECT_GL_HOST_H

#include "inject/gl/context.h"

/* The services that the layer gives the backends of one context. */
struct glperfmon_host layer_host(struct layer_context *ctx);

#endif
