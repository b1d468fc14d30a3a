/* SPDX-License-Identifier: MIT */

/* The driver's extensions, and ours listed exactly once after them. */
#ifndef INJECT_GL_EXTENSIONS_H
#define INJECT_GL_EXTENSIONS_H

#include "inject/gl/context.h"

/* Whether the driver itself has it. */
bool extensions_has(struct layer_context *ctx, const char *name);

/* What glGetString(GL_EXTENSIONS) gives in place of the driver's answer. */
const GLubyte *extensions_append(struct layer_context *ctx, const GLubyte *of_driver);

/* Whether ours follows the driver's `num_indexed` in the list that glGetStringi reads. */
COLD bool extensions_adds_index(struct layer_context *ctx);
bool extensions_is_our_index(struct layer_context *ctx, GLuint index);

void extensions_finish(struct layer_context *ctx);

#endif
