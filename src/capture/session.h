/* SPDX-License-Identifier: MIT */

/* The memory that the command shares with the processes under it. It is a memfd, which they open
 * through the command's /proc entry: it is private to the user, survives a program that closes its
 * descriptors, and leaves nothing behind. */
#ifndef CAPTURE_SESSION_H
#define CAPTURE_SESSION_H

#include <stdatomic.h>

/* "INODE:PATH". The inode tells our file from whatever the path means once the command is gone. */
#define SESSION_VARIABLE "GLPERFMON_SESSION"

struct session {
   atomic_uint num_contexts; /* that have been current, in all processes */
};

/* Inside the program. Does nothing without a session. */
void session_note_context(void);

#endif
