/* SPDX-License-Identifier: MIT */
#include "inject/itt/frames.h"

#include "inject/itt/boundaries.h"
#include "inject/itt/flows.h"
#include "inject/itt/spans.h"

static struct itt_span
key_of_frame(struct itt_domain *domain, const struct itt_id *id)
{
   return (struct itt_span){
      .scope = itt_our_domain(domain), .kind = ITT_FRAME, .id = id ? *id : ITT_NO_ID};
}

static uint32_t
label_of_frame(struct itt_domain *domain)
{
   const char *name = itt_our_domain(domain)->name;

   return itt_label(ITT_FRAME, name, name);
}

/* Counted first, so that a recorded frame includes the ITT frame that ends it. */
static void
count_frame(struct itt_thread *thread)
{
   itt_tally(thread, ITT_QUERY_ITT_FRAMES, 1);
   itt_boundaries_pass(thread);
}

void
itt_frame_begin(struct itt_domain *domain, const struct itt_id *id)
{
   struct itt_thread *thread = itt_measured_thread();

   if (!thread)
      return;

   struct itt_span frame = key_of_frame(domain, id);
   itt_boundaries_prepare(thread);
   frame.label = label_of_frame(domain);
   frame.start = itt_time(thread, ITT_NOW);
   if (itt_open(thread, &frame))
      itt_id_begins(thread, &frame, &ITT_NO_ID);
}

void
itt_frame_end(struct itt_domain *domain, const struct itt_id *id)
{
   struct itt_span frame = key_of_frame(domain, id);

   if (itt_close(&itt_open_spans, &frame, ITT_NOW))
      count_frame(itt_current);
}

void
itt_frame_submit(struct itt_domain *domain, uint64_t begin, uint64_t end)
{
   struct itt_thread *thread = itt_measured_thread();

   if (!thread)
      return;

   const struct itt_span frame = {
      .label = label_of_frame(domain),
      .start = itt_time(thread, ITT_AT(NULL, begin)),
      .is_measured = true,
   };
   if (itt_finish(&frame, itt_time(thread, ITT_AT(NULL, end)), NULL))
      count_frame(thread);
}
