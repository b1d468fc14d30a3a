/* SPDX-License-Identifier: MIT */
#include "command/analysis/findings.h"

struct inquiry {
   struct findings *findings;
   struct timeline *timeline;
};

static void
add_frame(void *data, const struct frame *frame)
{
   struct inquiry *inquiry = data;

   frame_times_add(&inquiry->findings->frames, frame);
   if (frame_is_startup(frame->id.number))
      return;
   places_add_frame(&inquiry->findings->places, frame);
   if (inquiry->timeline)
      timeline_add(inquiry->timeline, frame);
}

void
findings_init(struct findings *findings, const struct reader *reader, struct window_choice choice,
              struct timeline *timeline)
{
   struct inquiry inquiry = {findings, timeline};

   *findings = (struct findings){0};
   origin_init(&findings->origin, reader, choice);

   int64_t window = windows_chosen_id(&findings->origin.windows);
   if (timeline)
      timeline_init(timeline, reader, findings->origin.windows.chosen);

   /* Only a timeline needs every frame's counters. */
   frames_visit(reader, (struct frame_query){window, timeline ? NULL : no_counters}, add_frame,
                &inquiry);
   frame_times_conclude(&findings->frames, reader, window);

   struct evidence_reader source;
   evidence_reader_init(&source, reader, window);
   stutters_find(&findings->stutters, &findings->frames, &source);
   findings->bound =
      bound_find(&findings->frames, &source, strstr(findings->origin.renderer, "llvmpipe") != NULL);
   evidence_reader_finish(&source);

   windows_find_rates(&findings->origin.windows, reader, &findings->frames);
   passes_init(&findings->passes, reader, window);
   passes_init_programs(&findings->programs, reader, window);
   pass_counters_init(&findings->pass_counters, reader, window);
   ranking_init(&findings->spans, reader);
   places_trace(&findings->places, reader, &findings->origin, &findings->stutters,
                findings->spans.of_kind[SPAN_TASKS].count);
}

void
findings_finish(struct findings *findings)
{
   places_finish(&findings->places);
   ranking_finish(&findings->spans);
   pass_counters_finish(&findings->pass_counters);
   passes_finish(&findings->passes);
   passes_finish(&findings->programs);
   free(findings->stutters.list.items);
   frame_times_finish(&findings->frames);
   origin_finish(&findings->origin);
}
