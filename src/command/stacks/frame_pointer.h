/* SPDX-License-Identifier: MIT */

/* The kernel tells only the stack pointer and program counter of a sleeping thread, and code that
 * is built with frame pointers, or calls alloca(), cannot be unwound from those alone. */
#ifndef COMMAND_STACKS_FRAME_POINTER_H
#define COMMAND_STACKS_FRAME_POINTER_H

#include "command/stacks/address_space.h"
#include "command/stacks/snapshot.h"

/* Sets the frame pointer of the function that starts at `function`, by finding its return address
 * on the stack. Sets `is_guess` if the call before that address does not say whom it calls. */
bool frame_pointer_recover(const struct address_space *space, const struct snapshot *snapshot,
                           uint64_t function, struct registers *registers, bool *is_guess);

#endif
