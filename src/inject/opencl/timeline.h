/* SPDX-License-Identifier: MIT */

/* Commands as spans. Unless the command is recording, these do nothing. */
#ifndef INJECT_OPENCL_TIMELINE_H
#define INJECT_OPENCL_TIMELINE_H

#include "inject/opencl/enqueue.h"
#include "inject/opencl/outcome.h"

/* Returns whether there is a recording. */
bool timeline_init(void);

/* Returns the queue's track. */
int32_t timeline_add_queue(const char *device_name);

/* On the calling thread. Also fills what the command's own span will need. */
void timeline_write_enqueue(const struct enqueue *enqueue, struct command *command);

/* For a command that succeeded. Call it under layer_lock(). */
void timeline_write_command(const struct command *command, const struct outcome *outcome);

#endif
