/* SPDX-License-Identifier: MIT */

/* Notices when a context's render target changes, and names it. */
#ifndef INJECT_GL_TARGETS_H
#define INJECT_GL_TARGETS_H

#include "inject/gl/context.h"

static inline void
targets_bind(struct layer_context *ctx, GLenum target, GLuint framebuffer)
{
   if (target == GL_READ_FRAMEBUFFER || framebuffer == ctx->target.framebuffer)
      return;

   ctx->target.framebuffer = framebuffer;
   ctx->target.attachments = 0;
   if (ctx->commands.watch.wants_targets || (!framebuffer && ctx->commands.needs_back_buffer))
      command_watch_next(&ctx->commands.watch);
}

/* An image has been attached to the framebuffer that is bound to `target`, or to the named one. */
void targets_attach(struct layer_context *ctx, GLenum target, GLenum attachment, GLuint object,
                    GLint level);
void targets_attach_named(struct layer_context *ctx, GLuint framebuffer, GLenum attachment,
                          GLuint object, GLint level);

void targets_delete(struct layer_context *ctx, GLsizei count, const GLuint *framebuffers);

/* For a command to the bound framebuffer. Equal calls before it give equal keys in every frame. */
static inline uint64_t
targets_bound_key(struct layer_context *ctx)
{
   ctx->target.has_been_used = true;
   return (uint64_t)ctx->target.attachments << 30 ^ ctx->target.framebuffer;
}

/* Its label, or its first image's, or else its id, size and formats. */
void targets_name(struct layer_context *ctx, GLuint framebuffer, pass_name name);

#endif
