/* SPDX-License-Identifier: MIT */

/* Gets the session's memory from the command: see protocol/entrance.h. */
#ifndef INJECT_CAPTURE_ENTRANCE_H
#define INJECT_CAPTURE_ENTRANCE_H

#include <stdbool.h>
#include <stdint.h>

struct entrance {
   unsigned long long inode, name, secret, network;
   char path[64];
};

/* False if the environment names no session. */
bool entrance_find(struct entrance *entrance);

/* Returns a descriptor, and sets this process's pid as the command sees it; or returns -1. */
int entrance_enter(const struct entrance *entrance, int32_t *pid);

#endif
