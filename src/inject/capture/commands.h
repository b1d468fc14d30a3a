/* SPDX-License-Identifier: MIT */

/* How capture follows the GL commands that give the GPU work. The hooks count down to the next one
 * that they time, and tell capture only of those. */
#ifndef INJECT_CAPTURE_COMMANDS_H
#define INJECT_CAPTURE_COMMANDS_H

#include <stdbool.h>
#include <stdint.h>

#include "protocol/messages.h"

struct capture;

enum command_kind {
   COMMAND_DRAW,
   COMMAND_FILL, /* a clear or a blit, which runs none of the program's shaders */
   COMMAND_DISPATCH,
   COMMAND_MIPMAP,
};

struct command {
   enum command_kind kind;
   uint32_t framebuffer;

   /* Each changes whenever the name of the command's pass, or program, may have. */
   uint64_t pass_key;
   uint64_t program_key; /* 0 if it runs none */
};

/* All zeroes is a new one. */
struct command_watch {
   int32_t countdown; /* how many more commands go by unseen */
   int32_t postponed; /* what it was before the next command was asked for */
   bool is_next_wanted;
   bool wants_targets; /* the first command after the render target changes */
   bool wants_all;
};

static inline void
command_watch_next(struct command_watch *watch)
{
   watch->postponed += watch->countdown;
   watch->countdown = 0;
   watch->is_next_wanted = true;
}

typedef char pass_name[MAX_PASS_NAME_LENGTH + 1];

/* What capture asks of the context, which is current and outside glBegin. */
struct command_ops {
   void (*finish)(void *data);
   void (*name_pass)(void *data, const struct command *command, pass_name name);
   void (*name_program)(void *data, const struct command *command, pass_name name);
};

/* Call it before the command is counted in any tally. */
void capture_before_command(struct capture *capture, const struct command *command);

/* `time` is the call's, with an estimate for those that went by unseen. Calls no GL function. */
void capture_after_command(struct capture *capture, uint64_t end, uint64_t time, bool has_compiled);

/* The program is about to make a call that may start the rendering or wait for it. `is_wait` is for
 * one whose time is gpu-wait-time. */
void capture_before_wait(struct capture *capture, bool is_wait);

#endif
