/* SPDX-License-Identifier: MIT */
#include "command/analysis/findings.h"

struct inquiry {
   struct findings *findings;
   struct timeline *timeline;
   struct stutter_search search;
};

static void
add_frame(void *data, const struct frame *frame)
{
   struct inquiry *inquiry = data;

   if (frame_is_startup(frame->id.number)) {
      distribution_add(&inquiry->findings->startups, frame->duration);
      return;
   }
   distribution_add(&inquiry->findings->frames.durations, frame->duration);
   stutter_search_add(&inquiry->search, frame);
   if (inquiry->timeline)
      timeline_add(inquiry->timeline, frame);
}

void
findings_init(struct findings *findings, const struct reader *reader, struct timeline *timeline)
{
   struct inquiry inquiry = {findings, timeline};

   *findings = (struct findings){0};
   origin_init(&findings->origin, reader);
   findings->bound.gpu_is_software = strstr(findings->origin.renderer, "llvmpipe") != NULL;

   stutter_search_init(&inquiry.search, reader, &findings->stutters, &findings->bound);
   frames_visit(reader, add_frame, &inquiry);
   stutter_search_finish(&inquiry.search);
   passes_init(&findings->passes, reader);
   ranking_init(&findings->spans, reader);
}

void
findings_finish(struct findings *findings)
{
   ranking_finish(&findings->spans);
   passes_finish(&findings->passes);
   free(findings->stutters.list.items);
   summary_finish(&findings->frames);
   distribution_finish(&findings->startups);
   origin_finish(&findings->origin);
}
