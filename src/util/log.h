/* SPDX-License-Identifier: MIT */
#ifndef UTIL_LOG_H
#define UTIL_LOG_H

#include "util/macros.h"

/* Writes "glperfmon: MESSAGE" as one line on standard error. Keeps errno. */
void log_line(const char *format, ...) PRINTFLIKE(1, 2);

/* The same for code inside another program, which must not flood it: a line is never repeated,
 * and a process prints at most 64. */
void log_once(const char *format, ...) PRINTFLIKE(1, 2);

#endif
