/* SPDX-License-Identifier: MIT */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/analysis/summary.h"
#include "command/launch/recorder.h"
#include "command/output/quantity.h"
#include "command/output/span_tables.h"
#include "command/output/terminal.h"
#include "command/support/json.h"
#include "util/log.h"

#define MAX_SPANS_PRINTED 20

enum {
   TOTAL,
   MEAN,
   MEDIAN,
   P99,
   MAX,
   FIGURE_COUNT
};

static const char *const figure_names[FIGURE_COUNT] = {"total", "mean", "median", "p99", "max"};

/* False if the figure has no meaning: there are no values, or they do not add up. */
static bool
work_out(const struct distribution *values, bool is_cumulative, int figure, double *result)
{
   if (!values->count || (figure == TOTAL && !is_cumulative))
      return false;

   if (figure == TOTAL)
      *result = (double)values->sum;
   else if (figure == MEAN)
      *result = distribution_mean(values);
   else
      *result = distribution_percentile(values, figure == MEDIAN ? 50 : figure == P99 ? 99 : 100);
   return true;
}

static void
print_row(FILE *out, int name_width, const char *name, const struct quantity cells[FIGURE_COUNT],
          const char *note)
{
   struct table_row row = {0};

   row_text(&row, -name_width, shortened(name).text);
   for (int i = 0; i < FIGURE_COUNT; i++)
      row_text(&row, i == TOTAL ? 14 : 11, cells[i].text);
   terminal_print(out, "%s  %s", row.text, note);
}

static void
print_counter(FILE *out, int name_width, const struct recorded_counter *counter,
              const struct distribution *values, uint64_t num_frames)
{
   struct quantity cells[FIGURE_COUNT] = {0};
   char note[96] = "";
   double figure;

   for (int i = 0; i < FIGURE_COUNT; i++) {
      if (work_out(values, counter->is_cumulative, i, &figure))
         cells[i] = quantity(figure, counter->unit);
   }
   if (values->count < num_frames)
      snprintf(note, sizeof(note), "(in %s frames)", quantity((double)values->count, "").text);
   print_row(out, name_width, counter->name, cells, note);
}

static void
print_text(FILE *out, const struct recorder *recorder, const struct reader *reader,
           const struct summary *summary)
{
   const struct distribution *frames = &summary->durations;
   struct quantity headings[FIGURE_COUNT];
   int name_width = 0;

   array_foreach (counter, &reader->counters)
      name_width = MAX2(name_width, (int)strnlen(counter->name, 40));
   for (int i = 0; i < FIGURE_COUNT; i++)
      snprintf(headings[i].text, sizeof(headings[i].text), "%s%s", figure_names[i],
               i == MEAN ? "/frame" : "");

   fputc('\n', out);
   terminal_print(out, " Counters for '%s':", recorder->program[0]);
   fputc('\n', out);
   print_row(out, name_width, "", headings, "");
   for (uint32_t i = 0; i < summary->num_counters; i++)
      print_counter(out, name_width, &reader->counters.items[i], &summary->counters[i],
                    frames->count);

   fprintf(out, "\n %s frames in %s: %s, 1%% low %s\n", quantity((double)frames->count, "").text,
           quantity((double)frames->sum, "ns").text, quantity(summary_fps(summary), "fps").text,
           quantity(summary_low_fps(summary), "fps").text);
}

static json_t *
json_figures(const struct recorded_counter *counter, const struct distribution *values)
{
   json_t *object = json_pack("{so so so sI}", "name", json_text(counter->name), "group",
                              json_text(counter->group), "unit", json_text(counter->unit), "frames",
                              (json_int_t)values->count);
   double figure;

   for (int i = 0; i < FIGURE_COUNT; i++) {
      bool has_meaning = work_out(values, counter->is_cumulative, i, &figure);

      json_object_set_new(object, figure_names[i], has_meaning ? json_number(figure) : json_null());
   }
   return object;
}

static json_t *
json_summary(const struct recorder *recorder, const struct reader *reader,
             const struct summary *summary)
{
   const struct recorded_counter duration = {"frame-time", "", "", "ns", true};
   bool has_frames = summary->durations.count;
   json_t *counters = json_array();

   for (uint32_t i = 0; i < summary->num_counters; i++)
      json_array_append_new(counters,
                            json_figures(&reader->counters.items[i], &summary->counters[i]));

   return json_pack("{so si sI so so sI so so}", "command", json_words(recorder->program), "status",
                    recorder->launch.status, "frames", (json_int_t)summary->durations.count, "fps",
                    has_frames ? json_number(summary_fps(summary)) : json_null(),
                    "fps_1_percent_low",
                    has_frames ? json_number(summary_low_fps(summary)) : json_null(), "dropped",
                    (json_int_t)recorder->num_dropped, "frame_time",
                    json_figures(&duration, &summary->durations), "counters", counters);
}

static void
print_summary(FILE *out, const struct recorder *recorder, bool as_json)
{
   struct summary summary;
   struct ranking spans;
   struct reader reader;

   reader_attach(&reader, recorder->writer.db, "the temporary recording");
   summary_init(&summary, &reader);
   ranking_init(&spans, &reader);
   if (as_json) {
      json_t *object = json_summary(recorder, &reader, &summary);

      span_tables_add_json(&spans, object);
      json_print(out, object);
   } else {
      if (summary.durations.count)
         print_text(out, recorder, &reader, &summary);
      span_tables_print(out, &spans, MAX_SPANS_PRINTED);
   }
   if (fflush(out) != 0)
      log_line("cannot write the summary: %m");

   ranking_finish(&spans);
   summary_finish(&summary);
   reader_close(&reader);
}

static int
run_stat(int argc, char **argv)
{
   static const struct option options[] = {RECORDER_OPTIONS, {"json", no_argument, NULL, 'j'}, {0}};
   static struct recorder recorder;
   const char *path = NULL;
   bool as_json = false;

   recorder_init(&recorder);
   for (int option; (option = command_next_option(&stat_command, argc, argv, RECORDER_LETTERS,
                                                  options)) != -1;) {
      if (option == 'o')
         path = optarg;
      else if (option == 'j')
         as_json = true;
      else
         recorder_take_option(&recorder, option, optarg);
   }
   recorder_prepare(&recorder, &stat_command, argc, argv);

   /* An earlier summary is emptied only once the program has started. */
   struct stat status;
   bool is_new = path && lstat(path, &status) != 0;
   FILE *out = path ? fopen(path, "ae") : stderr;
   if (!out)
      fail("cannot write %s: %m", path);

   if (recorder_start(&recorder)) {
      if (path && ftruncate(fileno(out), 0) != 0 && errno != EINVAL)
         log_line("cannot empty %s: %m", path);
      recorder_run(&recorder, "");
      if (!recorder.writer.error)
         print_summary(out, &recorder, as_json);
      writer_close(&recorder.writer);
      free(recorder.writer.error);
   } else if (is_new) {
      unlink(path);
   }
   if (path)
      fclose(out);
   return recorder.launch.status;
}

const struct command stat_command = {
   .name = "stat",
   .arguments = "[OPTION...] -- PROGRAM [ARGUMENT...]",
   .summary = "Run a program, and sum up its counters and frame rate",
   .details = "Prints on standard error. Ends with the program's status.\n\n" RECORDER_HELP
              "  --json               Print one JSON object\n"
              "  -o, --output FILE    Print to FILE\n",
   .run = run_stat,
};
