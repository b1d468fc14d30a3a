/* SPDX-License-Identifier: MIT */

/* Decides how long to wait for the processes that outlive the program, as a launcher's game does.
 */
#ifndef COMMAND_LAUNCH_STRAGGLERS_H
#define COMMAND_LAUNCH_STRAGGLERS_H

#include "command/launch/descendants.h"

struct stragglers {
   uint64_t deadline; /* 0 at first */
   bool has_told_user;
};

/* Call it often, from the program's end until it gives false. Once the user `has_interrupted`, only
 * processes that are being recorded get a moment to end. */
bool stragglers_should_wait(struct stragglers *stragglers, struct descendants *descendants,
                            bool has_interrupted);

#endif
