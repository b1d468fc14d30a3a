/* SPDX-License-Identifier: MIT */

/* What a sleeping thread waits for, from its system call. */
#ifndef COMMAND_STACKS_WAIT_H
#define COMMAND_STACKS_WAIT_H

#include "command/recording/activity.h"
#include "command/stacks/sleeping.h"

/* Sets `target` to the file or device, for the caller to free, or to NULL. */
enum activity wait_describe(const struct sleeping_sampler *sampler,
                            const struct address_space *space, const struct whereabouts *where,
                            char **target);

#endif
