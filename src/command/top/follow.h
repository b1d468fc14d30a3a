/* SPDX-License-Identifier: MIT */

/* The loop of `top`. Both functions return the status to exit with. */
#ifndef COMMAND_TOP_FOLLOW_H
#define COMMAND_TOP_FOLLOW_H

#include "command/record.h"

int follow_recording(const char *path, struct window_choice choice);

/* Records the rest of the arguments in a child process, and follows that until it ends. */
int follow_program(struct recorder *recorder, int argc, char **argv, const char *path,
                   struct window_choice choice);

#endif
