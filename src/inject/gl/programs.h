/* SPDX-License-Identifier: MIT */

/* Knows which program is bound, its hash, and whether it has drawn since it was linked: drivers
 * compile at that draw. */
#ifndef INJECT_GL_PROGRAMS_H
#define INJECT_GL_PROGRAMS_H

#include "inject/gl/context.h"

bool programs_init(struct layer_context *ctx, struct layer_context *share);
void programs_finish(struct layer_context *ctx);

void programs_linked(struct layer_context *ctx, GLuint program);
void programs_use(struct layer_context *ctx, GLuint program);
void programs_use_pipeline(struct layer_context *ctx, GLuint pipeline);
void programs_attach(struct layer_context *ctx, GLuint pipeline, GLuint program);

void programs_loaded_assembly(struct layer_context *ctx);

/* A hash of PROGRAM_HASH_BITS, or 0 if it is not known. */
void programs_set_hash(struct layer_context *ctx, GLuint program, uint64_t hash);
uint64_t programs_hash(const struct layer_context *ctx, GLuint program);

/* The bound program or pipeline has now drawn. */
void programs_used(struct layer_context *ctx);

#endif
