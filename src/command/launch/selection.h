/* SPDX-License-Identifier: MIT */

/* The counters that the user asks for with -e. */
#ifndef COMMAND_LAUNCH_SELECTION_H
#define COMMAND_LAUNCH_SELECTION_H

#include "command/recording/reader.h"
#include "protocol/session.h"

/* Cheap, and they disturb nothing. */
#define DEFAULT_COUNTERS "cpu,api,gpu-time,samples-passed,ia-vertices,ps-invocations"

/* Appends a comma-separated list to a request's patterns. */
void patterns_add(char patterns[MAX_PATTERNS_SIZE], const char *list);

/* Fails for a pattern that cannot mean any counter, and for too many counters. */
void patterns_check(const char *patterns);

/* Says which patterns matched nothing that was recorded. */
void patterns_report_unseen(const char *patterns, const struct reader *reader);

#endif
