/* SPDX-License-Identifier: MIT */

/* A query on some counters of one group, with each hook a watched step and each answer judged. */
#ifndef COMMAND_CHECK_TRIAL_H
#define COMMAND_CHECK_TRIAL_H

#include "core/plan.h"

struct trial {
   struct catalog *catalog;
   struct plan *plan;
   char label[160];
   uint64_t begin_ns, end_ns; /* what the last Begin and End took */
};

/* For `count` counters from `first` on. Returns false if there is nothing to run. */
bool trial_init(struct trial *trial, struct catalog *catalog, struct counter_id first,
                uint32_t count);
void trial_finish(struct trial *trial);

/* `how` completes "... cannot begin". */
bool trial_begin(struct trial *trial, const char *how);
void trial_end(struct trial *trial);

/* For ended trials, which are polled side by side. Returns false if a result never arrives. */
bool trials_poll(struct trial *trials, unsigned count);

void trial_wait(struct trial *trial);

#endif
