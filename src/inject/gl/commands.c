/* SPDX-License-Identifier: MIT */
#include "inject/gl/commands.h"

#include "inject/gl/program_names.h"
#include "inject/gl/programs.h"
#include "inject/gl/targets.h"
#include "util/clock.h"

/* Timing a command takes about this long, and may use this share of the time that passes. */
#define TIMING_COST_NS 80
#define BUDGET_DIVISOR 200
#define MAX_CREDIT_NS (250 * NS_PER_US)
#define MAX_GAP 1024

/* So long a call says nothing of those that went by unseen. */
#define MAX_TYPICAL_TIME_NS NS_PER_MS

static void
begin(struct layer_context *ctx, struct command command)
{
   struct command_watch *watch = &ctx->commands.watch;

   watch->countdown = 0;
   ctx->commands.is_running = !ctx->info.only_compiling && !ctx->info.in_begin_end;
   ctx->commands.is_first_use =
      ctx->commands.is_running && command.program_key && ctx->programs.is_fresh;

   /* An open display list would record our queries. */
   if (watch->wants_targets && ctx->commands.is_running && !ctx->info.open_list)
      capture_before_command(ctx->capture, &command);
}

static uint64_t
program_key(const struct layer_context *ctx, enum command_kind kind)
{
   GLuint bound = ctx->programs.bound;

   if (kind != COMMAND_DRAW && kind != COMMAND_DISPATCH)
      return 0;
   return (uint64_t)(bound ? bound : ctx->programs.bound_pipeline) << 3 | !bound << 2 |
          (kind == COMMAND_DISPATCH) << 1 | 1;
}

void
commands_begin(struct layer_context *ctx, enum command_kind kind)
{
   ctx->commands.is_elsewhere = false;
   begin(ctx, (struct command){kind, ctx->target.framebuffer, targets_bound_key(ctx) << 2,
                               program_key(ctx, kind)});
}

void
commands_begin_elsewhere(struct layer_context *ctx, enum command_kind kind, GLuint framebuffer)
{
   uint64_t program = program_key(ctx, kind);

   if (kind == COMMAND_FILL && framebuffer == ctx->target.framebuffer) {
      commands_begin(ctx, kind);
      return;
   }

   /* The low bits of a pass's key tell framebuffers, programs and mipmaps apart. */
   ctx->commands.is_elsewhere = true;
   begin(ctx, (struct command){
                 kind, framebuffer,
                 kind == COMMAND_FILL ? (uint64_t)framebuffer << 2 : program << 2 | kind, program});
}

/* How many commands to let by. The gap grows with the debt, until the budget is kept. */
static int32_t
choose_gap(struct layer_context *ctx, uint64_t now)
{
   int64_t earned = (int64_t)((now - ctx->commands.last_sample_time) / BUDGET_DIVISOR);
   int64_t credit = MIN2(ctx->commands.credit + earned, (int64_t)MAX_CREDIT_NS) - TIMING_COST_NS;

   ctx->commands.last_sample_time = now;
   ctx->commands.credit = credit = MAX2(credit, -MAX_GAP * TIMING_COST_NS);
   return credit >= 0 ? 0 : (int32_t)(-credit / TIMING_COST_NS);
}

void
commands_end(struct layer_context *ctx, uint64_t start, uint64_t elapsed)
{
   struct command_watch *watch = &ctx->commands.watch;
   uint64_t time = elapsed;

   if (!ctx->commands.is_running)
      return;

   if (watch->is_next_wanted) {
      watch->countdown = watch->postponed;
   } else {
      time += elapsed < MAX_TYPICAL_TIME_NS ? elapsed * ctx->commands.gap : 0;
      watch->countdown = ctx->commands.gap = ctx->capture ? choose_gap(ctx, start) : INT32_MAX;
   }
   watch->postponed = 0;
   watch->is_next_wanted = false;

   if (ctx->commands.needs_back_buffer && !ctx->commands.is_elsewhere && !ctx->target.framebuffer) {
      ctx->commands.needs_back_buffer = false;
      if (!ctx->commands.is_first_use)
         layer_context_tally(ctx, TALLY_FIRST_DRAW_TIME, elapsed);
   }
   if (ctx->commands.is_first_use)
      programs_used(ctx);
   if (ctx->capture)
      capture_after_command(ctx->capture, start + elapsed, time, ctx->commands.is_first_use);
   if (watch->wants_all || ctx->programs.is_fresh ||
       (watch->wants_targets && (ctx->commands.is_elsewhere || ctx->info.open_list)))
      command_watch_next(watch);
}

static void
finish(void *data)
{
   const struct layer_context *ctx = data;

   DRIVER_GL(ctx, glFinish)();
}

static void
name_program(void *data, const struct command *command, pass_name name)
{
   program_names_of_bound(data, command->kind == COMMAND_DISPATCH, name, sizeof(pass_name));
}

static void
name_pass(void *data, const struct command *command, pass_name name)
{
   if (command->kind == COMMAND_DISPATCH) {
      char *end = stpcpy(name, "compute ");

      program_names_of_bound(data, true, end, sizeof(pass_name) - (end - name));
   } else if (command->kind == COMMAND_MIPMAP) {
      stpcpy(name, "mipmaps");
   } else {
      targets_name(data, command->framebuffer, name);
   }
}

const struct command_ops command_ops = {finish, name_pass, name_program};
