/* SPDX-License-Identifier: MIT */

/* Tells a signal that was sent to our whole process group from one that was sent to us alone. The
 * kernel does not say, so an idle child stays in the group, and we ask whether it got one too. */
#ifndef COMMAND_LAUNCH_GROUP_SIGNALS_H
#define COMMAND_LAUNCH_GROUP_SIGNALS_H

#include <stdbool.h>
#include <sys/types.h>

struct group_watcher {
   pid_t pid;
   int socket;
};

/* The signals in question must be blocked. `argv` is the end of our own command line. */
void group_watcher_start(struct group_watcher *watcher, char **argv);
void group_watcher_stop(struct group_watcher *watcher);

/* Ask once for each signal that arrives. */
bool group_watcher_also_got(const struct group_watcher *watcher, int number, pid_t sender);

#endif
