/* SPDX-License-Identifier: MIT */
#ifndef UTIL_LOG_H
#define UTIL_LOG_H

#include <poll.h>
#include <stdbool.h>
#include <unistd.h>

#include "util/macros.h"

/* Writes "glperfmon: MESSAGE" as one line on standard error. Keeps errno. */
void log_line(const char *format, ...) PRINTFLIKE(1, 2);

/* The same for code inside another program, which must not flood it: a line is never repeated,
 * and a process prints at most 64. */
void log_once(const char *format, ...) PRINTFLIKE(1, 2);

/* A line is not worth blocking a program on a full pipe, or killing it with SIGPIPE on a broken
 * one. The argument is poll(), which the audit library has to look up. */
static inline bool
log_is_harmless(__typeof__(&poll) poll_function)
{
   struct pollfd standard_error = {STDERR_FILENO, POLLOUT};

   return poll_function(&standard_error, 1, 0) == 1 && standard_error.revents == POLLOUT;
}

#endif
