/* SPDX-License-Identifier: MIT */

/* Adds stacks to a recording while its program runs, and their names once it has ended. */
#ifndef COMMAND_STACKS_STACKS_H
#define COMMAND_STACKS_STACKS_H

#include "command/recording/drain.h"

struct stacks;

#ifdef WITH_STACKS

/* NULL, which the other calls accept, if the request wants none. Signals must be blocked. */
struct stacks *stacks_create(struct drain *drain, const struct request *request);

/* Call it after each round of draining. What it writes is committed by the next. */
void stacks_collect(struct stacks *stacks);

/* Writes the last stacks, and stops reading the session's chunks. */
void stacks_stop(struct stacks *stacks);

/* Writes the names, and says what the kernel refused. */
void stacks_destroy(struct stacks *stacks);

#else

#define stacks_create(drain, request) NULL
#define stacks_collect(stacks) (void)(stacks)
#define stacks_stop(stacks) (void)(stacks)
#define stacks_destroy(stacks) (void)(stacks)

#endif

#endif
