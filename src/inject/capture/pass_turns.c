/* SPDX-License-Identifier: MIT */
#include "inject/capture/pass_turns.h"

#include <string.h>

/* Of a pass that wanted the driver. All contexts share it, so that they agree on whose turn a frame
 * is. Two threads may race to raise it, and the loser's next pass raises it again. */
static atomic_uint deepest_level;

/* It comes after every other backend that measures. */
static const struct glperfmon_backend *
find_driver(const struct plan *plan)
{
   const struct batch *last = plan->num_batches ? &plan->batches[plan->num_batches - 1] : NULL;

   return last && strcmp(last->backend->name, "driver") == 0 ? last->backend : NULL;
}

void
pass_turns_apply(struct interval *interval, unsigned level, const struct series *slices,
                 uint64_t frame)
{
   unsigned deepest = deepest_level;

   if (level == LEVEL_OF_FRAME && likely(!deepest))
      return;

   const struct glperfmon_backend *driver = find_driver(interval->plan);
   if (!driver)
      return;

   /* A level keeps the driver for a whole round of the counters' own turns. */
   if (turn_at(frame / MAX2(slices->turns.list.count, 1), deepest + 1) != level)
      interval->left_out = driver;
   if (level > deepest)
      deepest_level = level;
}
