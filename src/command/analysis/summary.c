/* SPDX-License-Identifier: MIT */
#include "command/analysis/summary.h"

#include <stdlib.h>

#include "command/analysis/frames.h"
#include "command/support/fail.h"
#include "util/clock.h"

static void
add_frame(void *data, const struct frame *frame)
{
   struct summary *summary = data;

   distribution_add(&summary->durations, frame->duration);
   for (uint32_t i = 0; i < summary->num_counters; i++)
      distribution_add(&summary->counters[i], frame->values[i]);
}

void
summary_init(struct summary *summary, const struct reader *reader)
{
   *summary = (struct summary){
      .num_counters = reader->counters.count,
      .counters = must_allocate(calloc(reader->counters.count + 1, sizeof(*summary->counters))),
   };
   frames_visit(reader, add_frame, summary);
}

void
summary_finish(struct summary *summary)
{
   for (uint32_t i = 0; i < summary->num_counters; i++)
      distribution_finish(&summary->counters[i]);
   distribution_finish(&summary->durations);
   free(summary->counters);
}

double
summary_fps(const struct summary *summary)
{
   return NS_PER_S / MAX2(distribution_mean(&summary->durations), 1);
}

double
summary_low_fps(const struct summary *summary)
{
   return NS_PER_S / MAX2(distribution_top_mean(&summary->durations, 1), 1);
}
