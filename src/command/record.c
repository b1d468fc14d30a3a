/* SPDX-License-Identifier: MIT */
#include <stdlib.h>

#include "command/launch/recorder.h"
#include "command/output/quantity.h"
#include "command/recording/replace.h"
#include "util/log.h"

#define DEFAULT_PATH "glperfmon.db"

static void
record_to(struct recorder *recorder, struct replacement *replacement, const char *path)
{
   /* The program is running by now, so a file that will not move must not cost the recording. */
   char *draft = NULL;
   if (!replacement_apply(replacement)) {
      log_line("cannot replace %s: %m", path);
      path = draft = replacement->draft;
      replacement->draft = NULL;
   }

   recorder_run(recorder, draft ? draft : replacement->path);
   writer_close(&recorder->writer);

   struct quantity frames = quantity((double)recorder->drain.ingest.num_frames, "");
   uint64_t num_spans = recorder->drain.ingest.num_events[EVENT_SPAN];
   if (recorder->writer.error)
      log_line("%s is incomplete: %s", path, recorder->writer.error);
   else if (num_spans)
      log_line("recorded %s frames and %s spans in %s", frames.text,
               quantity((double)num_spans, "").text, path);
   else
      log_line("recorded %s frames in %s", frames.text, path);
   free(recorder->writer.error);
   free(draft);
}

static int
record(int argc, char **argv)
{
   static const struct option options[] = {RECORDER_OPTIONS, {0}};
   static struct recorder recorder;
   struct replacement replacement;
   const char *path = DEFAULT_PATH;

   recorder_init(&recorder);
   for (int option; (option = command_next_option(&record_command, argc, argv, RECORDER_LETTERS,
                                                  options)) != -1;) {
      if (option == 'o')
         path = optarg;
      else
         recorder_take_option(&recorder, option, optarg);
   }

   recorder_prepare(&recorder, &record_command, argc, argv);
   replacement_prepare(&replacement, path);
   if (recorder_start(&recorder))
      record_to(&recorder, &replacement, path);
   replacement_finish(&replacement);
   return recorder.launch.status;
}

const struct command record_command = {
   .name = "record",
   .arguments = "[OPTION...] -- PROGRAM [ARGUMENT...]",
   .summary = "Record a program's counters, frame by frame, in a SQLite file",
   .details = "Follows its child processes. Ends with the program's status.\n\n" RECORDER_HELP
              "  -o, --output FILE    The recording, " DEFAULT_PATH
              " by default. An earlier one becomes FILE.old\n",
   .run = record,
};
