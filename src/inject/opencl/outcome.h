/* SPDX-License-Identifier: MIT */

/* What became of a command, and what that adds to the counters. */
#ifndef INJECT_OPENCL_OUTCOME_H
#define INJECT_OPENCL_OUTCOME_H

#include "backends/opencl/collector.h"
#include "inject/opencl/command.h"
#include "inject/opencl/queues.h"

/* All zeroes is a failure. */
struct outcome {
   bool succeeded;
   cl_ulong stamps[STAMP_COUNT]; /* 0 where the driver gives none */
   uint64_t seen;                /* on our clock, after the command had ended */
   struct device_reading timer;  /* now and then, where the device has one */
};

/* Asks the driver about an event that has ended with `status`. */
struct outcome outcome_read(struct queue *queue, cl_event event, cl_int status);

/* Whether it succeeded, and its START and END are possible. */
bool outcome_has_duration(const struct outcome *outcome, const struct command *command);

/* For one that has a duration: whether its QUEUED is possible too. */
bool outcome_has_delay(const struct outcome *outcome, const struct command *command);

struct opencl_totals outcome_totals(const struct outcome *outcome, const struct command *command);

#endif
