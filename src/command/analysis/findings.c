/* SPDX-License-Identifier: MIT */
#include "command/analysis/findings.h"

#include "util/clock.h"

#define MIN_FREEZE_NS (500 * NS_PER_MS)

struct inquiry {
   struct findings *findings;
   struct timeline *timeline;
   struct stutter_search search;
};

static void
add_frame(void *data, const struct frame *frame)
{
   struct inquiry *inquiry = data;

   frame_times_add(&inquiry->findings->frames, frame);
   if (frame_is_startup(frame->id.number))
      return;
   stutter_search_add(&inquiry->search, frame);
   places_add_frame(&inquiry->findings->places, frame);
   if (inquiry->timeline)
      timeline_add(inquiry->timeline, frame);
}

/* A process takes a while to die, and we a while to notice, so only a long one tells of a freeze. */
static void
add_unfinished_frame(void *data, const struct frame *frame)
{
   struct inquiry *inquiry = data;

   if (frame->duration >= MIN_FREEZE_NS)
      stutter_search_add(&inquiry->search, frame);
}

void
findings_init(struct findings *findings, const struct reader *reader, struct window_choice choice, struct timeline *timeline)
{
   struct inquiry inquiry = {findings, timeline};

   *findings = (struct findings){0};
   origin_init(&findings->origin, reader, choice);

   int64_t window = windows_chosen_id(&findings->origin.windows);
   if (timeline)
      timeline_init(timeline, reader, findings->origin.windows.chosen);
   findings->bound.gpu_is_software = strstr(findings->origin.renderer, "llvmpipe") != NULL;

   stutter_search_init(&inquiry.search, reader, &findings->stutters, &findings->bound);
   frames_visit(reader, (struct frame_query){window}, add_frame, &inquiry);
   frames_visit_unfinished(reader, window, add_unfinished_frame, &inquiry);
   stutter_search_finish(&inquiry.search);
   windows_find_rates(&findings->origin.windows, reader, &findings->frames);
   passes_init(&findings->passes, reader, window);
   ranking_init(&findings->spans, reader);
   places_trace(&findings->places, reader, &findings->origin, &findings->stutters,
                findings->spans.of_kind[SPAN_TASKS].count);
}

void
findings_finish(struct findings *findings)
{
   places_finish(&findings->places);
   ranking_finish(&findings->spans);
   passes_finish(&findings->passes);
   free(findings->stutters.list.items);
   frame_times_finish(&findings->frames);
   origin_finish(&findings->origin);
}
