/* SPDX-License-Identifier: MIT */

/* The commands that have not finished.
 *
 * A command is retired, which is to say counted and recorded, by the driver's callback, so nothing
 * depends on the program calling again. But callbacks can be late, and PoCL makes none for a
 * failure, so we also look wherever the program learns that a command has ended. Whichever comes
 * first counts.
 */
#ifndef INJECT_OPENCL_PENDING_H
#define INJECT_OPENCL_PENDING_H

#include "inject/opencl/command.h"

/* Copies the command, and takes a reference to its event. */
void pending_add(const struct command *command);

/* Retires what has finished: on each queue up to the first that has not, or else all. Returns
 * whether it met one that is running. Never waits for the device. */
bool pending_collect(bool thorough);
void pending_collect_event(cl_event event);

/* Whether one of the event's references is ours. */
bool pending_holds(cl_event event);

/* For a forked child: the commands are its parent's. */
void pending_forget(void);

#endif
