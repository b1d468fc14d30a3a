/* SPDX-License-Identifier: MIT */

/* Starts the user's program with the layer in it, and stands in for it until it ends. */
#ifndef COMMAND_LAUNCH_LAUNCH_H
#define COMMAND_LAUNCH_LAUNCH_H

#include <signal.h>
#include <stdbool.h>
#include <time.h>

#include "protocol/session.h"

struct launch {
   const char *program;
   struct session *session;
   uint32_t num_chunks;
   pid_t pid;
   sigset_t awaited;
   bool has_ended;
   int status; /* the program's, as a shell gives it: 128 + N for signal N */
   int signal; /* that ended the program, or 0 */
};

/* Makes the session, with room for up to `num_chunks`, and sets the environment up to pass it on.
 */
void launch_prepare(struct launch *launch, uint32_t num_chunks);

/* False, having said why and set `status`, if the program cannot start. */
bool launch_start(struct launch *launch, char **argv);

/* Passes signals on until the program ends, which gives true, or the time is up. `timeout` may be
 * NULL. */
bool launch_wait(struct launch *launch, const struct timespec *timeout);

/* Says why nothing was counted if no process made a context current, and returns false then. */
bool launch_reached_gl(const struct launch *launch);

/* Ends as the program did: dies of its signal, or returns the status to exit with. That is not 0
 * unless the result `is_written`. */
int launch_finish(struct launch *launch, bool is_written);

#endif
