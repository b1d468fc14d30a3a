/* SPDX-License-Identifier: MIT */

/* Runs a check in a child process, so that a crash, an exit or a hang is one more fault. */
#ifndef COMMAND_CHECK_WATCH_H
#define COMMAND_CHECK_WATCH_H

#include <stdint.h>
#include <stdnoreturn.h>

#include "util/macros.h"

/* Returns the number of faults. `title` starts each line, and a step may take `limit_s`. */
unsigned watch_run(const char *title, double limit_s, void (*work)(const void *data),
                   const void *data);

/* The rest is for `work`. */

/* Starts a step. The text completes "it crashed while ...". */
void watch_step(const char *format, ...) PRINTFLIKE(1, 2);

void watch_note(const char *format, ...) PRINTFLIKE(1, 2);
void watch_fault(const char *format, ...) PRINTFLIKE(1, 2);

/* For faults that the work has printed in its own way. */
void watch_add_faults(unsigned count);

/* Ends the whole command as for bad input. */
noreturn void watch_reject(const char *cause);

double watch_limit_s(void);

/* When the time limit ends, in clock_now_ns(), for something that starts now. */
uint64_t watch_deadline(void);

/* Sleeps for a moment, which is not taken for a hang. */
void watch_pause(void);

#endif
