/* SPDX-License-Identifier: MIT */

/* The last few values of something, to say what is usual. All zeroes has none. */
#ifndef INJECT_CAPTURE_RECENT_H
#define INJECT_CAPTURE_RECENT_H

#include <stdint.h>

#include "util/macros.h"

struct recent {
   uint64_t values[7];
   uint64_t count;
};

static inline void
recent_add(struct recent *recent, uint64_t value)
{
   recent->values[recent->count++ % ARRAY_SIZE(recent->values)] = value;
}

/* The lower of two middle values, or 0 if there is none. */
static inline uint64_t
recent_median(const struct recent *recent)
{
   unsigned count = MIN2(recent->count, ARRAY_SIZE(recent->values));
   uint64_t median = 0;

   for (unsigned i = 0; i < count; i++) {
      unsigned num_below = 0;

      for (unsigned j = 0; j < count; j++)
         num_below += recent->values[j] < recent->values[i];
      if (2 * num_below < count)
         median = MAX2(median, recent->values[i]);
   }
   return median;
}

#endif
