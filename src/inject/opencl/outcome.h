/* SPDX-License-Identifier: MIT */

/* What became of a command, and what that adds to the counters. */
#ifndef INJECT_OPENCL_OUTCOME_H
#define INJECT_OPENCL_OUTCOME_H

#include "backends/opencl/collector.h"
#include "inject/opencl/command.h"
#include "inject/opencl/queues.h"

/* All zeroes is a failure. */
struct outcome {
   bool has_stamps;
   cl_ulong stamps[STAMP_COUNT];
   uint64_t seen;               /* on our clock, after the command had ended */
   struct device_reading timer; /* now and then, where the device has one */
};

/* Asks the driver about an event that has ended with `status`. */
struct outcome outcome_read(struct queue *queue, cl_event event, cl_int status);

/* Whether it has times, and they are possible. */
bool outcome_is_sound(const struct outcome *outcome, const struct command *command);

/* For a sound one. */
struct opencl_totals outcome_totals(const struct outcome *outcome, const struct command *command);

#endif
