/* SPDX-License-Identifier: MIT */

/* The task that filled a stutter. */
#ifndef COMMAND_ANALYSIS_CULPRIT_H
#define COMMAND_ANALYSIS_CULPRIT_H

#include "command/analysis/stutters.h"

struct culprit {
   char *name;  /* NULL if no task explains half of the delay; for the caller to free */
   double time; /* in the frame */
   bool is_on_other_thread;
};

struct culprit culprit_find(const struct reader *reader, const struct stutter *stutter);

#endif
