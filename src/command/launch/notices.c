/* SPDX-License-Identifier: MIT */
#include "command/launch/notices.h"

#include "command/output/origin.h"
#include "command/output/quantity.h"
#include "util/log.h"

/* A call that was made only once tidies up, and is offered only if there is nothing better. */
static char *
list_suited_boundaries(const struct session *session, enum frame_boundary in_use)
{
   sqlite3_str *list = sqlite3_str_new(NULL);

   for (unsigned min_calls = 2; min_calls && !sqlite3_str_length(list); min_calls--) {
      for (enum frame_boundary boundary = 0; boundary < FRAME_BOUNDARY_COUNT; boundary++) {
         if (boundary != in_use && session->num_boundary_calls[boundary] >= min_calls)
            sqlite3_str_appendf(list, "%s%s", sqlite3_str_length(list) ? " or " : "",
                                frame_boundary_names[boundary]);
      }
   }
   return sqlite3_str_finish(list);
}

void
write_ending(struct recorder *recorder)
{
   char *suited = list_suited_boundaries(recorder->launch.session, recorder->request.frame_on);

   writer_run(&recorder->writer,
              "INSERT INTO recording VALUES ('status', %d), ('signal', nullif(%d, 0)),"
              " ('frameless_contexts', 0), ('lacks_gpu_counts', %d), ('suited_frame_on', %Q)",
              recorder->launch.status, recorder->launch.signal,
              recorder->drain.ingest.lacks_gpu_counts, suited);
   sqlite3_free(suited);
}

static void
explain_no_frames(const struct recorder *recorder, const struct origin *origin)
{
   if (recorder->request.start_time > recorder->drain.ingest.origin &&
       recorder->launch.session->num_boundary_calls[recorder->request.frame_on])
      log_line("no frame was seen after the --delay");
   else
      log_line("no frame was seen on %s: %s", origin->frame_on, advise_on_no_frames(origin).text);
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
   struct origin origin;
   struct reader reader;

   if (recorder->num_dropped) {
      log_line("%s records were dropped: shared memory was full or damaged, or a limit was passed",
               quantity((double)recorder->num_dropped, "").text);
   }
   if (recorder->writer.error ||
       !(ingest->num_frames || has_events(ingest) || launch_reached_gl(&recorder->launch)))
      return;

   reader_attach(&reader, recorder->writer.db, "the recording");
   origin_init(&origin, &reader, (struct window_choice){0});

   /* A program with spans and no GL needs no frames, unless the user has asked for them. */
   if (!ingest->num_frames &&
       (recorder->launch.session->num_contexts || recorder->request.frame_on != FRAME_ON_SWAP))
      explain_no_frames(recorder, &origin);
   if (recorder->request.has_own_counters && (origin.num_contexts || has_events(ingest)))
      patterns_report_unseen(recorder->request.patterns, &reader);
   if (origin.signal)
      log_line("%s %s", recorder->program[0], describe_ending(&origin).text);

   origin_finish(&origin);
   reader_close(&reader);
}
