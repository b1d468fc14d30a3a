/* SPDX-License-Identifier: MIT */

/* Finds the chain of calls in a snapshot, from the modules' call frame information. */
#ifndef COMMAND_STACKS_UNWIND_H
#define COMMAND_STACKS_UNWIND_H

#include "command/stacks/address_space.h"
#include "command/stacks/snapshot.h"
#include "protocol/slow_call.h"

struct call {
   struct module *module; /* NULL for generated code */
   uint64_t address;      /* in the file, and inside the call instruction */
   bool is_guess;
};

struct call_chain {
   unsigned depth;
   bool needs_more_stack;
   struct call calls[MAX_STACK_DEPTH]; /* innermost first */
};

/* Stops where it has no information, so the chain can lack its outer calls, or be empty. */
void unwind(struct address_space *space, const struct snapshot *snapshot, struct call_chain *chain);

#endif
