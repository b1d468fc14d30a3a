/* SPDX-License-Identifier: MIT */

/* Starts the user's program with the layer in it, and stands in for it until it ends. */
#ifndef COMMAND_LAUNCH_LAUNCH_H
#define COMMAND_LAUNCH_LAUNCH_H

#include <stdbool.h>
#include <time.h>

#include "command/launch/entrance.h"
#include "command/launch/group_signals.h"
#include "command/launch/reasons.h"
#include "command/launch/stragglers.h"
#include "protocol/session.h"

struct launch {
   const char *program;
   struct session *session;
   uint32_t num_chunks;
   pid_t pid;
   bool has_ended;
   int status; /* the program's, as a shell gives it: 128 + N for signal N */
   int signal; /* that ended the program, or 0 */

   /* Until this time, processes that outlive the program are waited for too. */
   uint64_t follow_until;
   struct descendants descendants;
   struct stragglers stragglers;
   uint64_t start_time, next_survey;
   bool is_over;

   struct entrance entrance;
   struct explanation explanation;

   int signals; /* a signalfd */
   struct group_watcher group_watcher;
   bool is_interrupted;
   int late_signal; /* that interrupted us after the program's end */
};

/* Makes the session, with room for up to `num_chunks`, and sets the environment up to pass it on.
 */
void launch_prepare(struct launch *launch, uint32_t num_chunks);

/* False, having said why and set `status`, if the program cannot start. */
bool launch_start(struct launch *launch, char **argv);

/* Passes signals on and lets processes in, until the program and what we follow have ended, which
 * gives true, or the time is up. `timeout` may be NULL. */
bool launch_wait(struct launch *launch, const struct timespec *timeout);

/* This process is being recorded, so it is worth waiting for. */
void launch_note_recorded(struct launch *launch, pid_t pid);

/* Says why nothing was counted if no process made a context current, and returns false then. */
bool launch_reached_gl(const struct launch *launch);

/* Ends as the program did: dies of its signal, or returns the status to exit with. That is not 0
 * unless the result `is_written`. */
int launch_finish(struct launch *launch, bool is_written);

#endif
