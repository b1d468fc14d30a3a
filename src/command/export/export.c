/* SPDX-License-Identifier: MIT */
#include "command/export/export.h"

#include <string.h>

#include "command/report/report.h"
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

static json_int_t
frame_of(const json_t *stutter)
{
   return json_integer_value(json_object_get(stutter, "frame"));
}

static int
earliest_first(const void *left, const void *right)
{
   return COMPARE(frame_of(*(json_t *const *)left), frame_of(*(json_t *const *)right));
}

json_t *
read_stutters(const struct reader *reader, struct window_choice choice)
{
   json_t *report = report_json(reader, choice), *worst_first = json_object_get(report, "stutters");
   size_t count = json_array_size(worst_first);
   json_t **sorted = must_allocate(calloc(count + 1, sizeof(json_t *)));
   json_t *list = must_allocate(json_array());

   for (size_t i = 0; i < count; i++)
      sorted[i] = json_array_get(worst_first, i);
   qsort(sorted, count, sizeof(json_t *), earliest_first);
   for (size_t i = 0; i < count; i++)
      json_array_append(list, sorted[i]);
   free(sorted);
   json_decref(report);
   return list;
}

sqlite3_stmt *
query_marks(const struct reader *reader)
{
   return reader_query(reader, "SELECT time, name FROM marks WHERE %z ORDER BY time",
                       range_has_time(reader, "time"));
}

static const struct export_format {
   const char *name;
   const char *extension;
   export_writer *write;
} formats[] = {
   {"csv", ".csv", export_csv},       {"stutters", ".csv", export_stutters},
   {"marks", ".csv", export_marks},   {"trace", ".json", export_trace},
   {"trace", ".trace", export_trace}, {"folded", ".folded", export_folded},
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
      fail("--format takes csv, stutters, marks, trace or folded, not '%s'", name);
   fail("export needs --format, or an output that ends in .csv, .json or .folded");
}

static int
run_export(int argc, char **argv)
{
   static const struct option options[] = {{"format", required_argument, NULL, 'f'},
                                           {"output", required_argument, NULL, 'o'},
                                           WINDOW_OPTIONS,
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
   if (!windows_check_choice(&reader, choice))
      exit(STATUS_BAD_INPUT);
   range_choose(&reader, choice);
   redirect_output(output);
   setvbuf(stdout, buffer, _IOFBF, sizeof(buffer));
   format->write(&reader, choice);
   finish_output();
   reader_close(&reader);
   return 0;
}

const struct command export_command = {
   .name = "export",
   .arguments = "[FILE] [--format FORMAT] [-o OUT]",
   .summary = "Write a recording as CSV, a Perfetto trace or folded stacks",
   .details =
      "\n"
      "  -f, --format FORMAT  csv       a row for each frame\n"
      "                       stutters  CSV, with a row for each stutter and its cause\n"
      "                       marks     CSV, with a row for each mark\n"
      "                       trace     Chrome trace JSON, with all those, passes and spans\n"
      "                       folded    stacks for a flame graph\n"
      "  -o, --output OUT     Write to OUT. The ending .csv, .json or .folded gives the "
      "format\n" WINDOW_HELP RANGE_HELP,
   .run = run_export,
};
