/* SPDX-License-Identifier: MIT */

/* Knows which programs have not drawn since they were linked: drivers compile at that draw. */
#ifndef INJECT_GL_PROGRAMS_H
#define INJECT_GL_PROGRAMS_H

#include "inject/gl/context.h"

bool programs_init(struct layer_context *ctx, struct layer_context *share);
void programs_finish(struct layer_context *ctx);

void programs_linked(struct layer_context *ctx, GLuint program);
void programs_use(struct layer_context *ctx, GLuint program);
void programs_use_pipeline(struct layer_context *ctx, GLuint pipeline);
void programs_attach(struct layer_context *ctx, GLuint pipeline, GLuint program);

static inline bool
programs_is_first_use(const struct layer_context *ctx)
{
   return unlikely(ctx->programs.is_fresh) && !ctx->info.only_compiling;
}

/* The bound program or pipeline has now drawn. */
void programs_used(struct layer_context *ctx);

#endif
