/* SPDX-License-Identifier: MIT */

/* Snapshots of a thread while it sleeps, read through /proc. The thread is not stopped or woken. */
#ifndef COMMAND_STACKS_SLEEPING_H
#define COMMAND_STACKS_SLEEPING_H

#include "command/stacks/address_space.h"
#include "command/stacks/snapshot.h"

struct sleeping_sampler {
   int folder; /* the thread's, in /proc */
   int syscall, schedstat;
};

/* Where a thread is. All zeroes is one that runs, or waits for a CPU. */
struct whereabouts {
   uint64_t sp, pc;
   long system_call; /* -1 for a sleep outside any, as in a page fault */
   uint64_t arguments[6];
};

struct schedule {
   uint64_t cpu_time;
   uint64_t queue_time; /* waiting for a CPU */
   uint64_t num_runs;
};

/* `own_tid` is the id that the thread knows itself by, which in a PID namespace is not ours for it.
 * Returns ours, or 0 with errno. */
pid_t sleeping_sampler_init(struct sleeping_sampler *sampler, pid_t pid, pid_t own_tid);
void sleeping_sampler_finish(struct sleeping_sampler *sampler);

/* These are false once the thread has ended, or may no longer be read. */
bool sleeping_sampler_locate(const struct sleeping_sampler *sampler, struct whereabouts *where);
bool sleeping_sampler_read_schedule(const struct sleeping_sampler *sampler,
                                    struct schedule *schedule);

/* Whether the thread has not run since `schedule` was read. What was read of it in between is then
 * of one sleep. */
bool sleeping_sampler_has_slept_since(const struct sleeping_sampler *sampler,
                                      const struct schedule *schedule);

#endif
