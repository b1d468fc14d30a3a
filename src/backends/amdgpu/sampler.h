/* SPDX-License-Identifier: MIT */

/* The one thread that reads sensors and registers, for all GPUs. Its lock is never held over a
 * read, so nothing here waits for one unless it is told to. */
#ifndef AMDGPU_SAMPLER_H
#define AMDGPU_SAMPLER_H

#include "backends/amdgpu/device.h"

/* The owner sets the first three members and zeroes the rest. */
struct subscription {
   struct device *device;
   struct gauge *gauges;
   unsigned num_gauges;

   struct subscription *prev, *next;
   uint64_t begun_at;
   uint32_t wanted;     /* channels that feed the gauges; it is listed while there are any */
   uint32_t unanswered; /* those of them that have not been read since it began */
   bool active;
};

/* Must precede the others, and may be repeated. It starts no thread. */
void sampler_init(const struct glperfmon_host *host);

/* Clears the gauges and asks for a reading of each at once. */
void sampler_begin(struct subscription *subscription);

/* Only the gauges that still lack their first reading get another. */
void sampler_end(struct subscription *subscription);

/* Whether the gauges of an ended subscription are final, and so the owner's to read. */
bool sampler_is_done(struct subscription *subscription, bool wait);

/* Afterwards the subscription may be freed. */
void sampler_cancel(struct subscription *subscription);

#endif
