/* SPDX-License-Identifier: MIT */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command/analysis/summary.h"
#include "command/launch/recorder.h"
#include "command/output/origin.h"
#include "command/output/pace.h"
#include "command/output/quantity.h"
#include "command/output/span_tables.h"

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

/* NaN if the figure has no meaning: there are no values, or they do not add up. */
static double
work_out(const struct distribution *values, double total, int figure)
{
   if (figure == TOTAL)
      return total;
   if (!values->count)
      return NAN;
   return figure == MEAN ? distribution_mean(values)
                         : distribution_percentile(values, figure == MEDIAN ? 50
                                                           : figure == P99  ? 99
                                                                            : 100);
}

static double
share_of_frames(const struct summary *summary, uint32_t index)
{
   return (double)summary->num_frames_with_value[index] / (double)summary->frames.num_frames;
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
print_counter(FILE *out, int name_width, const struct summary *summary, uint32_t index)
{
   const struct recorded_counter *counter = &summary->reader->counters.items[index];
   uint64_t num_frames = summary->num_frames_with_value[index];
   struct quantity cells[FIGURE_COUNT] = {0};
   char note[96] = "";

   for (int i = 0; i < FIGURE_COUNT; i++) {
      double figure =
         work_out(&summary->per_frame[index], counter_total_sum(&summary->totals[index]), i);

      if (!isnan(figure))
         cells[i] = quantity(figure, counter->unit);
   }
   if (num_frames < summary->frames.num_frames)
      snprintf(note, sizeof(note), "(in %s frames, %.1f%%)", count_of(num_frames).text,
               floor(1000 * share_of_frames(summary, index)) / 10);
   if (cells[TOTAL].text[0] && summary->totals[index].num_frames_lacking) {
      struct quantity part = cells[TOTAL];

      snprintf(cells[TOTAL].text, sizeof(cells[TOTAL].text), "≥ %.59s", part.text);
   }
   print_row(out, name_width, counter->name, cells, note);
}

static void
print_frames(FILE *out, const struct frame_times *frames)
{
   fprintf(out, "\n %s frames in %s", count_of(frames->num_frames).text,
           duration_of((double)frames->durations.sum + frames->startup).text);
   if (frames->durations.count)
      fprintf(out, ": %s, 1%% low %s", quantity(frame_times_fps(frames), "fps").text,
              quantity(frame_times_low_fps(frames), "fps").text);
   if (frames->durations.count && frames->has_startup)
      fprintf(out, ", after %s of start-up", duration_of(frames->startup).text);
   if (frames->num_idle)
      fprintf(out, ", and without %s of waiting for input", duration_of(frames->idle_time).text);
   if (frames->lost_time > 0)
      fprintf(out, "; %.1f%% of the time was lost to stutters",
              100 * frame_times_hitch_share(frames));
   fputc('\n', out);
}

static void
print_counters(FILE *out, const struct recorder *recorder, const struct summary *summary)
{
   struct quantity headings[FIGURE_COUNT];
   int name_width = 0;

   array_foreach (counter, &summary->reader->counters)
      name_width = MAX2(name_width, (int)strnlen(counter->name, 40));
   for (int i = 0; i < FIGURE_COUNT; i++)
      snprintf(headings[i].text, sizeof(headings[i].text), "%s%s", figure_names[i],
               i == MEAN ? "/frame" : "");

   fputc('\n', out);
   terminal_print(out, " Counters for '%s':", recorder->program[0]);
   fputc('\n', out);
   print_row(out, name_width, "", headings, "");
   for (uint32_t i = 0; i < summary->reader->counters.count; i++)
      print_counter(out, name_width, summary, i);
}

static void
print_text(FILE *out, const struct recorder *recorder, const struct summary *summary)
{
   const struct origin *origin = &summary->origin;

   if (origin->num_contexts) {
      print_counters(out, recorder, summary);
      if (summary->frames.num_frames)
         print_frames(out, &summary->frames);
      print_other_windows(out, " Also ", &origin->windows);
      array_foreach (notice, &origin->notices)
         fprintf(out, " Notice: %s.\n", *notice);
      if (origin->status)
         terminal_print(out, " The program %s.", describe_ending(origin).text);
   }
   span_tables_print(out, &summary->spans, MAX_SPANS_PRINTED);
}

static json_t *
json_figures(const struct recorded_counter *counter, const struct distribution *values,
             double total, uint64_t num_frames)
{
   json_t *object = json_pack("{so so so sI}", "name", json_text(counter->name), "group",
                              json_text(counter->group), "unit", json_text(counter->unit), "frames",
                              (json_int_t)num_frames);

   for (int i = 0; i < FIGURE_COUNT; i++)
      json_object_set_new(object, figure_names[i], json_number(work_out(values, total, i)));
   return object;
}

static json_t *
json_counter(const struct summary *summary, uint32_t index)
{
   const struct counter_total *total = &summary->totals[index];
   json_t *object =
      json_figures(&summary->reader->counters.items[index], &summary->per_frame[index],
                   counter_total_sum(total), summary->num_frames_with_value[index]);

   json_object_set_new(object, "share", json_number(share_of_frames(summary, index)));
   json_object_set_new(object, "partial", json_boolean(total->num_frames_lacking));
   json_object_set_new(
      object, "startup",
      json_number(total->has_values ? (double)total->in_phase[PHASE_STARTUP] : NAN));
   json_object_set_new(
      object, "shutdown",
      json_number(total->has_values ? (double)total->in_phase[PHASE_SHUTDOWN] : NAN));
   return object;
}

static json_t *
json_summary(const struct recorder *recorder, const struct summary *summary)
{
   const struct recorded_counter duration = {"frame-time", "", "", "ns"};
   const struct frame_times *frames = &summary->frames;
   const struct distribution *durations = &frames->durations;
   json_t *counters = json_array();

   for (uint32_t i = 0; i < summary->reader->counters.count; i++)
      json_array_append_new(counters, json_counter(summary, i));

   json_t *object =
      json_pack("{so sI so so so so}", "command", json_words(recorder->program), "frames",
                (json_int_t)frames->num_frames, "fps", json_number(frame_times_fps(frames)),
                "fps_1_percent_low", json_number(frame_times_low_fps(frames)), "frame_time",
                json_figures(&duration, durations, durations->count ? (double)durations->sum : NAN,
                             durations->count),
                "counters", counters);
   json_object_update_new(object, json_origin(&summary->origin));
   json_object_update_new(object, json_pace(frames));
   span_tables_add_json(&summary->spans, object);
   return object;
}

/* The run cannot be repeated, so a choice that matches nothing must not cost its summary. */
static void
print_summary(FILE *out, const struct recorder *recorder, struct window_choice choice, bool as_json)
{
   struct summary summary;
   struct reader reader;

   reader_attach(&reader, recorder->writer.db, "the run");
   summary_init(&summary, &reader,
                windows_check_choice(&reader, choice) ? choice : (struct window_choice){0});
   if (as_json)
      json_print(out, json_summary(recorder, &summary));
   else
      print_text(out, recorder, &summary);
   summary_finish(&summary);
   reader_close(&reader);
}

static int
run_stat(int argc, char **argv)
{
   static const struct option options[] = {
      RECORDER_OPTIONS, WINDOW_OPTIONS, {"json", no_argument, NULL, 'j'}, {0}};
   static struct recorder recorder;
   const char *path = NULL;
   struct window_choice choice = {0};
   bool as_json = false;

   recorder_init(&recorder);
   for (int option; (option = command_next_option(&stat_command, argc, argv, RECORDER_LETTERS,
                                                  options)) != -1;) {
      if (option == 'o')
         path = optarg;
      else if (option == 'j')
         as_json = true;
      else if (!take_window_option(&choice, option, optarg))
         recorder_take_option(&recorder, option, optarg);
   }
   recorder_prepare(&recorder, &stat_command, argc, argv);
   prepare_output(path);

   bool is_written = recorder_start(&recorder);
   if (is_written) {
      recorder_run(&recorder, "");
      if (!recorder.writer.error)
         print_summary(begin_output() ? stdout : stderr, &recorder, choice, as_json);
      is_written = end_output() && !recorder.writer.error;
      writer_close(&recorder.writer);
      free(recorder.writer.error);
   }
   return launch_finish(&recorder.launch, is_written);
}

const struct command stat_command = {
   .name = "stat",
   .arguments = "[OPTION...] -- PROGRAM [ARGUMENT...]",
   .summary = "Run a program, and sum up its counters and frame rate",
   .details =
      "Prints on standard error. Ends with the program's status.\n\n" RECORDER_HELP WINDOW_HELP
      "  --json               Print one JSON object\n"
      "  -o, --output FILE    Print to FILE; - is standard output\n",
   .run = run_stat,
};
