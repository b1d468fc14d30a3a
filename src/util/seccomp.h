/* SPDX-License-Identifier: MIT */

/* A program may install a seccomp filter at any time, and the filter may kill it for a system call
 * that only we make. Nothing says which calls it allows, so a confined program gets none from us
 * beyond clocks, its own ids, memory, locks, sleeps, and fstat(), pread() and close() on files that
 * we hold. Ask here before any other.
 *
 * The filters that the parent process has too do not count. They are a container's, which is made
 * for any program and refuses with an error.
 */
#ifndef UTIL_SECCOMP_H
#define UTIL_SECCOMP_H

#include <stdbool.h>
#include <stdint.h>

#include "util/proc_file.h"

/* Opens a file and keeps it, so that asking later does not begin with an open(), which the filter
 * may forbid as well. Call it once, before the program is likely to confine itself. */
void seccomp_prepare(void);

/* Keeps errno. Once true, it stays so for all threads. */
bool seccomp_is_confined(void);

/* For a caller that asks in every frame, on one thread at a time. All zeroes is a new one. */
struct seccomp_watch {
   struct proc_file status;
};

bool seccomp_watch_is_confined(struct seccomp_watch *watch);

/* Also call it when the watch moves to another thread. */
void seccomp_watch_finish(struct seccomp_watch *watch);

#endif
