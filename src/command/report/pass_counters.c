/* SPDX-License-Identifier: MIT */

/* The counters that the user gave to passes. */
#include <math.h>
#include <string.h>

#include "command/output/quantity.h"
#include "command/output/terminal.h"
#include "command/report/report.h"

#define MAX_PRINTED 30
#define MIN_COLUMN_WIDTH 11
#define COLUMNS_PER_TABLE 4

static int
width_of(const struct recorded_counter *counter)
{
   return 1 + MAX2((int)strlen(shortened(counter->name).text), MIN_COLUMN_WIDTH);
}

static void
print_table(const struct report *report, const uint32_t *first, const uint32_t *end)
{
   const struct pass_counters *found = &report->findings.pass_counters;
   const struct recorded_counter *counters = report->reader->counters.items;
   struct table_row headings = {0};

   for (const uint32_t *index = first; index < end; index++)
      row_text(&headings, width_of(&counters[*index]), shortened(counters[*index].name).text);
   terminal_line("%s", headings.text);

   for (uint32_t i = 0; i < MIN2(found->passes.count, MAX_PRINTED); i++) {
      const struct counted_pass *pass = &found->passes.items[i];
      struct table_row row = {0};

      for (const uint32_t *index = first; index < end; index++) {
         row_quantity(&row, width_of(&counters[*index]),
                      pass->counters[*index].num_runs ? pass->counters[*index].mean : NAN,
                      counters[*index].unit);
      }
      terminal_line("%s  %s", row.text, shortened(pass->name).text);
   }
}

static void
print_pass_counters(const struct report *report)
{
   const struct pass_counters *found = &report->findings.pass_counters;
   const uint32_t *counters = found->counters.items;

   for (uint32_t i = 0; i < found->counters.count; i += COLUMNS_PER_TABLE) {
      putchar('\n');
      if (i == 0)
         printf("Counters    in the average run of each pass%s:\n",
                found->passes.count > MAX_PRINTED ? "; --json has more passes" : "");
      print_table(report, counters + i,
                  counters + MIN2(i + COLUMNS_PER_TABLE, found->counters.count));
   }
}

static void
add_pass_counters(const struct report *report, json_t *object)
{
   const struct pass_counters *found = &report->findings.pass_counters;
   json_t *list = json_array();

   array_foreach (pass, &found->passes) {
      array_foreach (index, &found->counters) {
         const struct recorded_counter *counter = &report->reader->counters.items[*index];
         const struct pass_counter *value = &pass->counters[*index];

         if (value->num_runs)
            json_array_append_new(
               list, json_pack("{so so so so sI}", "pass", json_text(pass->name), "counter",
                               json_text(counter->name), "unit", json_text(counter->unit), "mean",
                               json_number(value->mean), "runs", (json_int_t)value->num_runs));
      }
   }
   json_object_set_new(object, "pass_counters", list);
}

const struct report_section pass_counters_section = {print_pass_counters, add_pass_counters};
