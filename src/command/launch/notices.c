/* SPDX-License-Identifier: MIT */
#include "command/launch/notices.h"

#include "command/analysis/origin.h"
#include "command/output/quantity.h"
#include "util/log.h"

static void
explain_no_frames(const struct recorder *recorder)
{
   const struct request *request = &recorder->request;

   if (request->start_time > recorder->drain.ingest.origin)
      log_line("no frame was seen after the --delay");
   else if (request->frame_on == FRAME_ON_SWAP)
      log_line("no frame was seen: if the program never swaps, pass --frame-on finish, flush or "
               "readpixels");
   else if (request->frame_on == FRAME_ON_ITT)
      log_line("no frame was seen: the program ended no ITT frame; try another --frame-on");
   else
      log_line("no frame was seen: the program never called %s; try another --frame-on",
               frame_boundary_names[request->frame_on]);
}

static bool
has_events(const struct ingest *ingest)
{
   for (int table = 0; table < EVENT_TABLE_COUNT; table++) {
      if (ingest->num_events[table])
         return true;
   }
   return false;
}

void
report_shortfalls(struct recorder *recorder)
{
   const struct ingest *ingest = &recorder->drain.ingest;
   struct reader reader;

   if (recorder->num_dropped) {
      log_line("%s records were dropped: shared memory was full or damaged, or a limit was passed",
               quantity((double)recorder->num_dropped, "").text);
   }
   if (recorder->writer.error ||
       !(ingest->num_frames || has_events(ingest) || launch_reached_gl(&recorder->launch)))
      return;

   /* A program with spans and no GL needs no frames, unless the user has asked for them. */
   if (!ingest->num_frames &&
       (recorder->launch.session->num_contexts || recorder->request.frame_on != FRAME_ON_SWAP))
      explain_no_frames(recorder);
   if (ingest->num_frames && recorder->launch.session->num_frameless > 0)
      log_line(FRAMELESS_NOTICE);
   if (recorder->request.has_own_counters && (ingest->num_frames || has_events(ingest))) {
      reader_attach(&reader, recorder->writer.db, "the recording");
      patterns_report_unseen(recorder->request.patterns, &reader);
      reader_close(&reader);
   }
}
