/* SPDX-License-Identifier: MIT */

/* The calling thread's return addresses. backtrace() would crash on stacks that a correct program
 * can have: one that passes through an unloaded library, or ends as a coroutine's does. */
#ifndef INJECT_CAPTURE_CALLERS_H
#define INJECT_CAPTURE_CALLERS_H

/* Returns their number. They are innermost first, and the last may be in no library at all. It
 * makes no system call. */
unsigned callers_find(void **addresses, unsigned max_count);

#endif
