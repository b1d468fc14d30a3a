/* SPDX-License-Identifier: MIT */

/* Names shader programs for the recording, and sends it their source. A program's name is its
 * label, or else a hash of its source, which is the same in every run. */
#ifndef INJECT_GL_PROGRAM_NAMES_H
#define INJECT_GL_PROGRAM_NAMES_H

#include "inject/gl/context.h"

/* Call it before the link, as reading the source afterwards would wait for that. */
void program_names_will_link(struct layer_context *ctx, GLuint program);

void program_names_from_strings(struct layer_context *ctx, GLuint program, GLenum stage,
                                GLsizei count, const char *const *strings);
void program_names_from_binary(struct layer_context *ctx, GLuint program, const void *binary,
                               GLsizei size);

/* The name of the bound program, or of the bound pipeline, for a draw or a dispatch. */
void program_names_of_bound(struct layer_context *ctx, bool is_compute, char *name, size_t size);

void program_names_finish(struct layer_context *ctx);

#endif
