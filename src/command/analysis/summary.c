/* SPDX-License-Identifier: MIT */
#include "command/analysis/summary.h"

#include <math.h>
#include <stdlib.h>

#include "command/support/fail.h"

static void
add_frame(void *data, const struct frame *frame)
{
   struct summary *summary = data;

   frame_times_add(&summary->frames, frame);
   for (uint32_t i = 0; i < summary->reader->counters.count; i++) {
      summary->num_frames_with_value[i] += !isnan(frame->values[i]);
      if (!frame_is_startup(frame->id.number))
         distribution_add(&summary->per_frame[i], frame->values[i]);
   }
}

void
summary_init(struct summary *summary, const struct reader *reader, struct window_choice choice)
{
   uint32_t count = reader->counters.count + 1;

   *summary = (struct summary){
      .reader = reader,
      .per_frame = must_allocate(calloc(count, sizeof(*summary->per_frame))),
      .num_frames_with_value = must_allocate(calloc(count, sizeof(uint64_t))),
   };
   origin_init(&summary->origin, reader, choice);
   summary->totals = totals_read(reader, &summary->origin.windows, add_frame, summary);
   frame_times_conclude(&summary->frames, reader, windows_chosen_id(&summary->origin.windows));
   windows_find_rates(&summary->origin.windows, reader, &summary->frames);
   ranking_init(&summary->spans, reader);
}

void
summary_finish(struct summary *summary)
{
   ranking_finish(&summary->spans);
   for (uint32_t i = 0; i < summary->reader->counters.count; i++)
      distribution_finish(&summary->per_frame[i]);
   free(summary->per_frame);
   free(summary->num_frames_with_value);
   free(summary->totals);
   frame_times_finish(&summary->frames);
   origin_finish(&summary->origin);
}
