/* SPDX-License-Identifier: MIT */
#include "command/stacks/pace.h"

#include <stdlib.h>
#include <string.h>

#include "util/clock.h"
#include "util/macros.h"

/* We wake once for each of these, however fast the frames come. */
#define MIN_ALLOWANCE (8 * NS_PER_MS)

/* Until a frame has been seen to end. */
#define FIRST_ALLOWANCE (25 * NS_PER_MS)

static int
compare_durations(const void *a, const void *b)
{
   return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static uint64_t
allowance(const struct pace *pace)
{
   uint64_t sorted[ARRAY_SIZE(pace->durations)];
   size_t count = MIN2(pace->num_durations, ARRAY_SIZE(sorted));

   if (!count)
      return FIRST_ALLOWANCE;

   memcpy(sorted, pace->durations, sizeof(sorted));
   qsort(sorted, count, sizeof(*sorted), compare_durations);

   uint64_t median = sorted[(count - 1) / 2];
   return MAX2(median + median / 4, MIN_ALLOWANCE);
}

void
pace_update(struct pace *pace, uint64_t frame, uint64_t start)
{
   if (start == pace->start)
      return;

   /* Frame 0 is the start-up, which says nothing of the others. */
   if (pace->frame && frame > pace->frame && start > pace->start)
      pace->durations[pace->num_durations++ % ARRAY_SIZE(pace->durations)] =
         (start - pace->start) / (frame - pace->frame);
   pace->frame = frame;
   pace->start = start;
   pace->deadline = start + allowance(pace);
}
