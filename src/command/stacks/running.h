/* SPDX-License-Identifier: MIT */

/* Snapshots of a thread while it runs, which the kernel takes through perf events. The thread gets
 * no signal, and its system calls are not interrupted. */
#ifndef COMMAND_STACKS_RUNNING_H
#define COMMAND_STACKS_RUNNING_H

#include <sys/types.h>

#include "command/stacks/snapshot.h"

enum trigger {
   TRIGGER_STEADY, /* CPU time, in short turns all through the run */
   TRIGGER_CLOSE,  /* CPU time, often and only on demand */
   TRIGGER_FAULTS, /* page faults, likewise: their time is the kernel's, which we may not sample */
   TRIGGER_COUNT
};

/* All zeroes is one that takes no samples. */
struct running_sampler {
   unsigned num_events;
   int events[TRIGGER_COUNT];
   uint64_t ids[TRIGGER_COUNT];
   uint64_t close_period;      /* 0 while that event is off */
   uint64_t last_close_period; /* that was not 0 */
   struct perf_event_mmap_page *ring;
   size_t ring_size;
};

struct running_sample {
   enum trigger trigger;
   uint64_t period; /* the nanoseconds or faults that it stands for */
   struct snapshot snapshot;
   bool is_in_kernel;
};

/* False, with errno, if the kernel refuses. */
bool running_sampler_init(struct running_sampler *sampler, pid_t tid);
void running_sampler_finish(struct running_sampler *sampler);

/* While an event is on, the kernel sets a timer each time that the thread wakes or sleeps, which
 * takes microseconds in a virtual machine. So the steady one is to be on for only this share of the
 * time, and its samples weigh that much more. */
#define STEADY_DUTY_DIVISOR 8
void running_sampler_set_steady(struct running_sampler *sampler, bool is_on);

/* Samples once in `period` nanoseconds of CPU time as well, or stops that if it is 0. */
void running_sampler_set_close_period(struct running_sampler *sampler, uint64_t period);

/* Passes each new sample to `take`. */
void running_sampler_read(struct running_sampler *sampler,
                          void (*take)(void *data, const struct running_sample *), void *data);

#endif
