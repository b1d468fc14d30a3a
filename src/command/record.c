/* SPDX-License-Identifier: MIT */
#include "command/record.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/output/quantity.h"
#include "command/recording/replace.h"
#include "util/log.h"

static bool
finish_recording(struct recorder *recorder, const char *name)
{
   struct quantity frames = quantity((double)recorder->drain.ingest.num_frames, "");
   uint64_t num_spans = recorder->drain.ingest.num_events[EVENT_SPAN];

   writer_close(&recorder->writer);

   bool is_whole = !recorder->writer.error;
   if (!is_whole)
      log_line("%s is incomplete: %s", name, recorder->writer.error);
   else if (num_spans)
      log_line("recorded %s frames and %s spans in %s", frames.text,
               quantity((double)num_spans, "").text, name);
   else
      log_line("recorded %s frames in %s", frames.text, name);
   free(recorder->writer.error);
   return is_whole;
}

static bool
record_to_file(struct recorder *recorder, const char *path)
{
   struct replacement replacement;
   bool is_written = false;

   replacement_prepare(&replacement, path);
   if (!recorder_start(recorder)) {
      /* The launch has said why. */
   } else if (replacement_apply(&replacement)) {
      recorder_run(recorder, replacement.path);
      is_written = finish_recording(recorder, path);
   } else {
      /* The program is running by now, so the draft keeps the recording. */
      log_line("cannot replace %s: %m", path);
      recorder_run(recorder, replacement.draft);
      finish_recording(recorder, replacement.draft);
      free(replacement.draft);
      replacement.draft = NULL;
   }
   replacement_finish(&replacement);
   return is_written;
}

static bool
copy_to_output(int fd)
{
   char block[1 << 16];
   ssize_t size;

   if (!begin_output())
      return false;
   while ((size = read(fd, block, sizeof(block))) > 0 && fwrite(block, size, 1, stdout))
      continue;
   if (size < 0)
      log_line("cannot read the recording back: %m");
   return end_output() && size == 0;
}

/* SQLite needs a file to work in, so the recording is copied out at the end. */
static bool
record_to_standard_output(struct recorder *recorder)
{
   const char *folder = getenv("TMPDIR");
   bool is_written = false;
   char *path;

   if (isatty(STDOUT_FILENO))
      fail("will not write a recording to a terminal");
   prepare_output("-");

   /* What the program prints must not end up in the recording. */
   dup2(STDERR_FILENO, STDOUT_FILENO);

   must_succeed(asprintf(&path, "%s/glperfmon.XXXXXX", folder && *folder ? folder : P_tmpdir) >= 0);
   int fd = mkostemp(path, O_CLOEXEC);
   if (fd < 0)
      fail("cannot make %s: %m", path);
   if (recorder_start(recorder)) {
      recorder_run(recorder, path);
      is_written = finish_recording(recorder, "standard output");
      is_written &= copy_to_output(fd);
   }
   unlink(path);
   close(fd);
   free(path);
   return is_written;
}

int
record_program(struct recorder *recorder, const char *path)
{
   bool is_written =
      strcmp(path, "-") == 0 ? record_to_standard_output(recorder) : record_to_file(recorder, path);
   return launch_finish(&recorder->launch, is_written);
}

static int
record(int argc, char **argv)
{
   static const struct option options[] = {RECORDER_OPTIONS, STACKS_OPTION, {0}};
   static struct recorder recorder;
   const char *path = DEFAULT_RECORDING;

   recorder_init(&recorder);
   recorder.request.stacks = STACKS_LATE;
   for (int option; (option = command_next_option(&record_command, argc, argv, RECORDER_LETTERS,
                                                  options)) != -1;) {
      if (option == 'o')
         path = optarg;
      else
         recorder_take_option(&recorder, option, optarg);
   }

   recorder_prepare(&recorder, &record_command, argc, argv);
   return record_program(&recorder, path);
}

const struct command record_command = {
   .name = "record",
   .arguments = "[OPTION...] -- PROGRAM [ARGUMENT...]",
   .summary = "Record a program's counters, frame by frame, in a SQLite file",
   .details =
      "Follows its child processes. Ends with the program's status.\n\n" RECORDER_HELP STACKS_HELP
      "  -o, --output FILE    The recording, " DEFAULT_RECORDING
      " by default. An earlier one becomes FILE.old\n",
   .run = record,
};
