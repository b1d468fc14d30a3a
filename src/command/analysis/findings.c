/* SPDX-License-Identifier: MIT */
#include "command/analysis/findings.h"

#include "util/quirks.h"

void
findings_begin(struct findings *findings, const struct reader *reader, struct window_choice choice)
{
   *findings = (struct findings){0};
   origin_init(&findings->origin, reader, choice);
}

void
findings_add_frame(void *data, const struct frame *frame)
{
   struct findings *findings = data;

   frame_times_add(&findings->frames, frame);
   if (!frame_is_startup(frame->id.number))
      places_add_frame(&findings->places, frame);
}

void
findings_conclude(struct findings *findings, const struct reader *reader)
{
   int64_t window = windows_chosen_id(&findings->origin.windows);

   frame_times_conclude(&findings->frames, reader, window);

   unsigned quirks = quirks_of_renderer(findings->origin.renderer);
   struct evidence_reader source;

   evidence_reader_init(&source, reader, window, quirks & QUIRK_SOFTWARE);
   stutters_find(&findings->stutters, &findings->frames, &source);
   findings->bound = bound_find(&findings->frames, &source, quirks & QUIRK_RENDERS_ON_THREADS);

   windows_find_rates(&findings->origin.windows, reader, &findings->frames);

   probe_list probes = probes_read(reader, window, &findings->frames);
   passes_init(&findings->passes, reader, window, &probes);
   passes_init_programs(&findings->programs, reader, window, &probes);
   free(probes.items);

   pass_counters_init(&findings->pass_counters, reader, window);
   ranking_init(&findings->spans, reader);
   places_trace(&findings->places, &findings->origin, &findings->frames, &source,
                &findings->stutters, findings->spans.of_kind[SPAN_TASKS].count);
   evidence_reader_finish(&source);
}

void
findings_init(struct findings *findings, const struct reader *reader, struct window_choice choice)
{
   findings_begin(findings, reader, choice);
   frames_visit(reader,
                (struct frame_query){windows_chosen_id(&findings->origin.windows), no_counters},
                findings_add_frame, findings);
   findings_conclude(findings, reader);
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
