/* SPDX-License-Identifier: MIT */

/* The files under /dev/dri and /sys/dev/char/226:N. They hide any real ones. */

#pragma once

#include "device.h"

struct entry {
   mode_t mode; /* 0 if the path is the fake's but does not exist */
   struct gpu *gpu;
   enum node node;
   char text[256]; /* a file's content, a link's target, or a directory's names, one per line */
};

/* False, and quick, for a path that belongs to the real system. */
bool tree_lookup(const char *path, struct entry *entry);

/* These return what the C library's functions would, and set errno likewise. */
int entry_open(const struct entry *entry, int flags);
int entry_stat(const struct entry *entry, struct stat *status);

/* Makes the status of a client's memory file that of its device node. Leaves others alone. */
void tree_disguise(struct stat *status);
