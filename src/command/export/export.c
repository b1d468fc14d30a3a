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

static int
run_export(int argc, char **argv)
{
   static const struct option options[] = {{"format", required_argument, NULL, 'f'},
                                           {"output", required_argument, NULL, 'o'},
                                           HELP_OPTION,
                                           {0}};
   static char buffer[1 << 16];
   const char *format = NULL, *output = NULL;
   struct reader reader;

   for (int option;
        (option = command_next_option(&export_command, argc, argv, ":hf:o:", options)) != -1;)
      *(option == 'f' ? &format : &output) = optarg;
   if (argc - optind != 1)
      fail("export takes one recording: glperfmon export %s", export_command.arguments);
   if (!format)
      fail("export needs --format csv or --format trace");
   if (strcasecmp(format, "csv") != 0 && strcasecmp(format, "trace") != 0)
      fail("--format takes csv or trace, not '%s'", format);

   reader_open(&reader, argv[optind]);
   redirect_output(output, reader.path);
   setvbuf(stdout, buffer, _IOFBF, sizeof(buffer));
   if (strcasecmp(format, "csv") == 0)
      export_csv(&reader);
   else
      export_trace(&reader);
   finish_output();
   reader_close(&reader);
   return 0;
}

const struct command export_command = {
   .name = "export",
   .arguments = "FILE --format csv|trace [-o OUT]",
   .summary = "Write a recording as CSV, or as a trace for Perfetto",
   .details = "\n"
              "  -f, --format csv    One row for each frame\n"
              "  -f, --format trace  Chrome trace JSON, with frames, passes, spans and counters\n"
              "  -o, --output OUT    Write to OUT, and not to standard output\n",
   .run = run_export,
};
