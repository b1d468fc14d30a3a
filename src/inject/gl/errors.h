/* SPDX-License-Identifier: MIT */

/* Our errors into the driver's error flag and debug output, and its errors kept out of them. */
#ifndef INJECT_GL_ERRORS_H
#define INJECT_GL_ERRORS_H

#include "inject/gl/context.h"

/* The frontend's `report`; `data` is the layer_context. */
void errors_report(void *data, GLenum error, const char *message);

/* The program sees no error raised between these. The second says whether there was one. */
void errors_trap(struct layer_context *ctx);
bool errors_untrap(struct layer_context *ctx);

/* glGetError, while `held_error` is set. */
GLenum errors_take_held(struct layer_context *ctx);

#endif
