/* SPDX-License-Identifier: MIT */

/* When the sampler may read a channel. Times are clock_now_ns(). */
#ifndef AMDGPU_SCHEDULE_H
#define AMDGPU_SCHEDULE_H

#include <glperfmon/backend.h>

#include "backends/amdgpu/channel.h"

/* What all channels of all GPUs share. */
struct schedule {
   uint64_t register_period;
   uint64_t read_cost;
   uint64_t paid_until;
};

/* What is kept for each channel of each GPU. All zeroes is one that was never read. */
struct channel_times {
   uint64_t last_answer;
   uint64_t next_routine_read;
};

/* Obeys GLPERFMON_AMDGPU_RATE. */
void schedule_init(struct schedule *schedule, const struct glperfmon_host *host);

/* When a monitor's first reading is due. The earliest of these and of the routine reads is next. */
uint64_t schedule_first_read(enum channel channel, const struct channel_times *times,
                             uint64_t asked_at);

/* Puts off a read that is due for as long as the limit on ioctls requires. */
uint64_t schedule_throttle(const struct schedule *schedule, uint64_t due);

void schedule_note_read(struct schedule *schedule, enum channel channel,
                        struct channel_times *times, uint64_t start, uint64_t end);

#endif
