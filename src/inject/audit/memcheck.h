/* SPDX-License-Identifier: MIT */

/* Keeps a program that runs under valgrind as it would be without an audit library. Without
 * valgrind, or in a build without its header, these do nothing. */
#ifndef INJECT_AUDIT_MEMCHECK_H
#define INJECT_AUDIT_MEMCHECK_H

/* Hides the errors that glibc makes only because it has loaded an audit library. Call it once the
 * program's C library is ready. */
void memcheck_suppress_loader_errors(void);

/* Has valgrind stay with the program through its next execve(). */
void memcheck_follow_exec(void);

#endif
