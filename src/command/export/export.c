/* SPDX-License-Identifier: MIT */
#include "command/export/export.h"

#include <string.h>

#include "command/subcommand.h"

void
put_integer(int64_t value)
{
   char digits[24], *end = digits + sizeof(digits), *start = end;
   uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;

   do {
      *--start = (char)('0' + size % 10);
   } while (size /= 10);
   if (value < 0)
      *--start = '-';
   while (start < end)
      putchar_unlocked(*start++);
}

void
put_value(const struct reader *reader, const struct frame *frame, uint32_t counter)
{
   int column = FRAME_FIRST_COUNTER + counter;

   if (sqlite3_column_type(frame->row, column) == SQLITE_INTEGER)
      put_integer(sqlite3_column_int64(frame->row, column));
   else
      printf(reader->counters.items[counter].is_float ? "%.7g" : "%.0f", frame->values[counter]);
}

int64_t
pid_of_window(const struct reader *reader, int64_t window)
{
   static int64_t last_window = -1, pid;

   if (window != last_window)
      pid = reader_integer(
         reader, "SELECT pid FROM windows w JOIN processes p ON p.id = process WHERE w.id = %lld",
         (long long)window);
   last_window = window;
   return pid;
}

static const struct export_format {
   const char *name;
   const char *extension;
   void (*write)(const struct reader *reader);
} formats[] = {
   {"csv", ".csv", export_csv},
   {"trace", ".json", export_trace},
   {"trace", ".trace", export_trace},
   {"folded", ".folded", export_folded},
};

static const struct export_format *
choose_format(const char *name, const char *output)
{
   const char *extension = output ? strrchr(output, '.') : NULL;

   for (size_t i = 0; i < ARRAY_SIZE(formats); i++) {
      if (name ? strcasecmp(name, formats[i].name) == 0
               : extension && strcasecmp(extension, formats[i].extension) == 0)
         return &formats[i];
   }
   if (name)
      fail("--format takes csv, trace or folded, not '%s'", name);
   fail("export needs --format csv, trace or folded, or an output that ends in .csv or .json");
}

static int
run_export(int argc, char **argv)
{
   static const struct option options[] = {{"format", required_argument, NULL, 'f'},
                                           {"output", required_argument, NULL, 'o'},
                                           RANGE_OPTIONS,
                                           HELP_OPTION,
                                           {0}};
   static char buffer[1 << 16];
   const char *format_name = NULL, *output = NULL;
   struct window_choice choice = {0};
   struct reader reader;

   for (int option;
        (option = command_next_option(&export_command, argc, argv, ":hf:o:", options)) != -1;) {
      if (!take_window_option(&choice, option, optarg))
         *(option == 'f' ? &format_name : &output) = optarg;
   }

   const char *path = command_recording(&export_command, argc, argv);
   const struct export_format *format = choose_format(format_name, output);

   reader_open(&reader, path);
   range_choose(&reader, choice);
   redirect_output(output);
   setvbuf(stdout, buffer, _IOFBF, sizeof(buffer));
   format->write(&reader);
   finish_output();
   reader_close(&reader);
   return 0;
}

const struct command export_command = {
   .name = "export",
   .arguments = "[FILE] [--format csv|trace|folded] [-o OUT]",
   .summary = "Write a recording as CSV, a Perfetto trace or folded stacks",
   .details =
      "\n"
      "  -f, --format csv     One row for each frame\n"
      "  -f, --format trace   Chrome trace JSON, with frames, passes, spans and counters\n"
      "  -f, --format folded  Stacks for a flame graph, with their microseconds of CPU time\n"
      "  -o, --output OUT     Write to OUT. If it ends in .csv or .json, that is the "
      "format\n" RANGE_HELP,
   .run = run_export,
};
