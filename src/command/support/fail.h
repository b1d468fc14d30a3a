/* SPDX-License-Identifier: MIT */

/* For the command alone: nothing inside a program may exit. */
#ifndef COMMAND_SUPPORT_FAIL_H
#define COMMAND_SUPPORT_FAIL_H

#include <stdbool.h>
#include <stdnoreturn.h>

#include "util/macros.h"

enum {
   STATUS_FAULT_FOUND = 1,
   STATUS_BAD_INPUT = 2,
};

/* Prints one line and exits with STATUS_BAD_INPUT. */
noreturn void fail(const char *format, ...) PRINTFLIKE(1, 2);

/* Returns its argument, or fails if that is NULL. */
void *must_allocate(void *memory);

/* For a call that fails only when memory runs out. */
static inline void
must_succeed(bool succeeded)
{
   if (!succeeded)
      fail("out of memory");
}

#endif
