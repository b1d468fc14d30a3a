/* SPDX-License-Identifier: MIT */
#include "command/report/page/page.h"
#include "command/report/page/series.h"
#include "command/report/programs.h"
#include "command/report/report.h"
#include "command/support/fail.h"
#include "util/macros.h"

/* Other windows get a chart of their frame times, and no counters. */
#define MAX_OTHER_WINDOWS 6
#define MAX_NUMBERS_OF_OTHER_WINDOWS 1000000

#define MAX_SOURCE_BYTES (1 << 20)

struct worst_frame {
   uint32_t num_counters;
   json_t *stutter;
};

static void
add_worst_frame(void *data, const struct frame *frame)
{
   const struct worst_frame *worst = data;
   json_t *values = must_allocate(json_array());

   for (uint32_t i = 0; i < worst->num_counters; i++)
      json_array_append_new(values, json_number(frame->values[i]));
   json_object_set_new(worst->stutter, "worst",
                       json_pack("{sI so so so}", "frame", (json_int_t)frame->id.number, "time",
                                 json_number(frame->time), "duration", json_number(frame->duration),
                                 "values", values));
}

/* A stutter's worst frame need not be among the chart's points, so it brings its own values. */
static void
complete_stutters(json_t *stutters, const struct reader *reader, int64_t window)
{
   struct worst_frame worst = {reader->counters.count};
   size_t i;

   json_array_foreach(stutters, i, worst.stutter)
   {
      const json_t *number = json_object_get(worst.stutter, "worst_frame");

      frames_visit_one(reader, (struct frame_id){window, json_integer_value(number)},
                       add_worst_frame, &worst);
   }
}

/* The costliest programs get their `sources`, while there is room. */
static void
add_sources(json_t *programs, const struct reader *reader)
{
   json_t *program;
   size_t i, size = 0;

   json_array_foreach(programs, i, program)
   {
      if (size >= MAX_SOURCE_BYTES)
         break;

      sqlite3_stmt *query =
         report_query_sources(reader, json_string_value(json_object_get(program, "name")));
      json_t *sources = must_allocate(json_array());

      while (reader_next(reader, query)) {
         json_array_append_new(sources, json_text(reader_text(query, 1)));
         size += sqlite3_column_bytes(query, 1);
      }
      json_object_set_new(program, "sources", sources);
   }
}

/* Without a '<', no name can end the script element or open a comment in it. */
static int
put_escaped(const char *text, size_t length, void *unused)
{
   for (size_t i = 0; i < length; i++) {
      if (text[i] == '<')
         fputs("\\u003c", stdout);
      else
         putchar_unlocked(text[i]);
   }
   return 0;
}

static void
print_page(json_t *data, json_t *series)
{
   json_object_set_new(data, "series", must_allocate(series));
   fputs(page_before_data, stdout);
   must_succeed(json_dump_callback(data, put_escaped, NULL,
                                   JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(7)) == 0);
   fputs(page_after_data, stdout);
   json_decref(data);
}

static json_t *
read_series(const struct reader *reader, const struct window *window, bool with_counters,
            uint64_t max_numbers)
{
   struct timeline timeline;

   timeline_read(&timeline, reader, window, with_counters, max_numbers);
   json_t *series = json_series(reader, &timeline);
   timeline_finish(&timeline);
   return series;
}

void
report_print_page(const struct report *report, const struct timeline *timeline, json_t *json)
{
   const struct reader *reader = report->reader;
   const struct windows *windows = &report->findings.origin.windows;
   json_t *series = json_pack("[o]", json_series(reader, timeline));

   array_foreach (window, &windows->list) {
      uint32_t num_others = MIN2(windows->list.count - 1, MAX_OTHER_WINDOWS);

      if (window != windows->chosen && json_array_size(series) <= num_others)
         json_array_append_new(
            series, read_series(reader, window, false, MAX_NUMBERS_OF_OTHER_WINDOWS / num_others));
   }
   complete_stutters(json_object_get(json, "stutters"), reader, windows_chosen_id(windows));
   add_sources(json_object_get(json, "programs"), reader);
   json_object_set_new(json, "draws", report_json_draws(reader, windows_chosen_id(windows)));
   print_page(json, series);
}

void
page_print_diff(json_t *diff, const struct reader *base, const struct window *base_window,
                const struct reader *next, const struct window *next_window)
{
   print_page(diff,
              json_pack("[oo]", read_series(base, base_window, true, TIMELINE_MAX_NUMBERS / 2),
                        read_series(next, next_window, true, TIMELINE_MAX_NUMBERS / 2)));
}
