/* SPDX-License-Identifier: MIT */

/* Times draws and the other commands that give the GPU work: all of them while that is cheap, and
 * otherwise a sample, with those that capture asks for and each program's first. */
#ifndef INJECT_GL_COMMANDS_H
#define INJECT_GL_COMMANDS_H

#include "inject/gl/context.h"

static inline bool
commands_is_due(struct layer_context *ctx)
{
   return --ctx->commands.watch.countdown < 0;
}

/* These go around a command that is due. */
void commands_begin(struct layer_context *ctx, enum command_kind kind);
void commands_end(struct layer_context *ctx, uint64_t start, uint64_t elapsed);

/* For a command that does not go to the bound framebuffer. Each of those is due while passes are
 * followed. */
void commands_begin_elsewhere(struct layer_context *ctx, enum command_kind kind,
                              GLuint framebuffer);

static inline bool
commands_is_due_elsewhere(struct layer_context *ctx)
{
   if (ctx->capture)
      command_watch_next(&ctx->commands.watch);
   return commands_is_due(ctx);
}

/* Whether the command that is being timed is the first with its program, which compiles it. */
static inline bool
commands_is_first_use(const struct layer_context *ctx)
{
   return ctx->commands.is_first_use;
}

extern const struct command_ops command_ops;

#endif
