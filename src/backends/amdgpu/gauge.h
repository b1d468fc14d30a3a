/* SPDX-License-Identifier: MIT */

/* How a sampled counter's value comes out of a channel's readings. */
#ifndef AMDGPU_GAUGE_H
#define AMDGPU_GAUGE_H

#include <glperfmon/backend.h>

#include "backends/amdgpu/chip.h"

struct gauge {
   enum glperfmon_query_type type;
   enum channel channel;
   unsigned shift;
   uint64_t mask;
   double scale;
   double max;

   double sum;
   uint64_t num_readings;
};

struct gauge gauge_for_sensor(const struct glperfmon_query_info *info);
struct gauge gauge_for_busy_bit(struct busy_bit bit);

static inline void
gauge_clear(struct gauge *gauge)
{
   gauge->sum = 0;
   gauge->num_readings = 0;
}

/* Returns false for an impossible reading, and leaves it out. */
bool gauge_add(struct gauge *gauge, uint64_t reading);

/* Invalid when there has been no good reading. */
struct glperfmon_result gauge_mean(const struct gauge *gauge);

#endif
