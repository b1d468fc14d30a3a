/* SPDX-License-Identifier: MIT */
#include <string.h>
#include <unistd.h>

#include "command/output/quantity.h"
#include "command/output/terminal.h"
#include "command/recording/marks.h"
#include "command/subcommand.h"
#include "util/clock.h"
#include "util/text.h"

#define PATIENCE_NS (10 * NS_PER_S)
#define POLL_PERIOD_US 20000

static bool
has_mark(const char *path, int64_t time)
{
   struct reader reader;

   reader_open(&reader, path);
   bool is_there =
      reader_integer(&reader, "SELECT 1 FROM marks WHERE time = %lld", (long long)time);
   reader_close(&reader);
   return is_there;
}

/* A script may go on to use the mark at once. */
static void
await_mark(const char *path, int64_t time)
{
   uint64_t deadline = clock_now_ns() + PATIENCE_NS;

   for (;;) {
      bool may_come = marks_are_taken(path) && clock_now_ns() < deadline;

      if (has_mark(path, time))
         return;
      if (!may_come)
         fail("the recorder of %s has not taken the mark", path);
      usleep(POLL_PERIOD_US);
   }
}

static int
run_mark(int argc, char **argv)
{
   static const struct option options[] = {HELP_OPTION, {0}};
   struct reader reader;

   command_next_option(&mark_command, argc, argv, ":h", options);
   if (optind == argc)
      fail("mark needs a name: glperfmon mark %s", mark_command.arguments);

   const char *name = text_trim(argv[optind++]);
   const char *path = command_recording(&mark_command, argc, argv);

   if (!name[0] || strlen(name) > MAX_MARK_LENGTH)
      fail("a mark's name has 1 to %d bytes", MAX_MARK_LENGTH);
   if (range_is_time_or_frame(name))
      fail("--from would take '%s' for a time or a frame, so a mark needs another name", name);

   reader_open(&reader, path);
   int64_t time = marks_now(&reader);
   reader_close(&reader);

   if (!marks_are_taken(path))
      fail("%s is not being recorded", path);
   if (!marks_send(path, time, name))
      fail("cannot reach the recorder of %s: %m", path);
   await_mark(path, time);
   terminal_line("%s at %s", name, duration_of((double)time).text);
   finish_output();
   return 0;
}

const struct command mark_command = {
   .name = "mark",
   .arguments = "NAME [FILE]",
   .summary = "Mark this moment in a recording that is being made",
   .details = "--from and --to then take NAME. FILE is " DEFAULT_RECORDING " by default.\n",
   .run = run_mark,
};
