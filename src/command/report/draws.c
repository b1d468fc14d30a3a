/* SPDX-License-Identifier: MIT */

/* report --draws */
#include "command/analysis/draws.h"

#include "command/output/quantity.h"
#include "command/output/terminal.h"
#include "command/report/programs.h"
#include "command/report/report.h"

#define MAX_PRINTED 20
#define MAX_IN_JSON 1000
#define COLUMN_WIDTH 11
#define PROGRAM_WIDTH 14

static const enum pass_figure figures[] = {PASS_FIGURE_GPU_TIME, PASS_FIGURE_VERTICES,
                                           PASS_FIGURE_FRAGMENTS};

static void
print_draws(const struct draws *draws)
{
   struct table_row headings = {0};

   if (!draws->count) {
      printf("Draws       unknown: no probe frame timed a single draw\n");
      return;
   }

   printf("Draws       %s timed singly. %s, each in the frame of its median time:\n",
          count_of(draws->count).text,
          draws->count > draws->costliest.count ? "The costliest" : "By GPU time");
   for (size_t i = 0; i < ARRAY_SIZE(figures); i++)
      row_text(&headings, COLUMN_WIDTH, pass_figures[figures[i]].name);
   row_text(&headings, COLUMN_WIDTH, "frame");
   row_text(&headings, COLUMN_WIDTH, "draw");
   terminal_line("%s  %-*s  pass", headings.text, PROGRAM_WIDTH, "program");

   array_foreach (draw, &draws->costliest) {
      struct table_row row = {0};

      for (size_t i = 0; i < ARRAY_SIZE(figures); i++)
         row_quantity(&row, COLUMN_WIDTH, draw->figures[figures[i]], pass_figures[figures[i]].unit);
      row_quantity(&row, COLUMN_WIDTH, (double)draw->frame, "");
      row_quantity(&row, COLUMN_WIDTH, (double)draw->index, "");
      terminal_line("%s  %-*s  %s", row.text, PROGRAM_WIDTH, shortened(draw->program).text,
                    shortened(draw->pass).text);
   }
}

static json_t *
json_draws(const struct draws *draws)
{
   json_t *list = json_array();

   array_foreach (draw, &draws->costliest) {
      json_t *item = json_pack("{so so sI sI sI}", "pass", json_text(draw->pass), "program",
                               json_text(draw->program), "frame", (json_int_t)draw->frame, "draw",
                               (json_int_t)draw->index, "samples", (json_int_t)draw->num_samples);

      for (size_t i = 0; i < ARRAY_SIZE(figures); i++)
         json_object_set_new(item, pass_figures[figures[i]].key,
                             json_number(draw->figures[figures[i]]));
      json_array_append_new(list, item);
   }
   return json_pack("{sI so}", "timed", (json_int_t)draws->count, "draws", list);
}

json_t *
report_json_draws(const struct reader *reader, int64_t window)
{
   struct draws draws;

   draws_init(&draws, reader, window, MAX_IN_JSON);
   json_t *object = json_draws(&draws);
   draws_finish(&draws);
   return object;
}

void
report_draws(const struct reader *reader, struct window_choice choice, bool as_json)
{
   struct windows windows;
   struct draws draws;

   windows_init(&windows, reader, choice);
   if (as_json) {
      json_print(stdout, report_json_draws(reader, windows_chosen_id(&windows)));
   } else {
      draws_init(&draws, reader, windows_chosen_id(&windows), MAX_PRINTED);
      print_draws(&draws);
      draws_finish(&draws);
   }
   windows_finish(&windows);
}
