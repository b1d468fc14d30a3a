/* SPDX-License-Identifier: MIT */

/* The arguments that a span gathers while it is open. */
#ifndef INJECT_ITT_ARGUMENTS_H
#define INJECT_ITT_ARGUMENTS_H

#include <glperfmon/backend.h>
#include <stdatomic.h>

struct itt_arguments {
   atomic_bool is_taken;
   unsigned count, text_used;
   struct glperfmon_argument items[GLPERFMON_MAX_ARGUMENTS];
   char text[2048];
};

/* Copies the argument, in place of one with the same key. `*arguments` starts as NULL. What does
 * not fit is dropped and counted. */
void itt_arguments_add(struct itt_arguments **arguments, const struct glperfmon_argument *argument);

/* Accepts NULL. */
void itt_arguments_release(struct itt_arguments *arguments);

#endif
