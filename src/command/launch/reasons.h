/* SPDX-License-Identifier: MIT */

/* Works out why a process is not counted, by looking at it from outside while it runs. */
#ifndef COMMAND_LAUNCH_REASONS_H
#define COMMAND_LAUNCH_REASONS_H

#include "command/launch/descendants.h"

/* A later one explains more than an earlier one. */
enum reason {
   REASON_UNKNOWN,
   REASON_PRIVILEGED,
   REASON_NO_CONTEXT,
   REASON_VULKAN,
   REASON_NO_GLVND,
   REASON_OSMESA,
   REASON_OTHER_SESSION,

   /* From here on, a process that uses GL was out of reach, which matters even beside others. */
   REASON_OUT_OF_REACH,
   REASON_NO_SESSION = REASON_OUT_OF_REACH,
   REASON_NETWORK,
   REASON_32_BIT,
   REASON_NO_AUDIT,
   REASON_HIDDEN,
   REASON_OTHER_USER,
};

/* The best that has been found. */
struct explanation {
   enum reason reason;
   char name[16]; /* of the process */
};

void explanation_look_at(struct explanation *explanation, struct process *process, bool has_socket);

/* Prints one line, which starts with `lead`. */
void explanation_print(const struct explanation *explanation, const char *lead,
                       const char *program);

#endif
