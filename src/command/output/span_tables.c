/* SPDX-License-Identifier: MIT */
#include "command/output/span_tables.h"

#include "command/output/quantity.h"
#include "command/output/terminal.h"

#define COLUMN_WIDTH 11

static void
print_kind(FILE *out, const struct span_kind *kind, const struct ranked_span *spans, unsigned count,
           unsigned max_rows)
{
   struct table_row headings = {0};

   fprintf(out, "\n%-11s %s, by total time%s:\n", kind->title, count_of(count).text,
           count > max_rows ? ". The costliest" : "");
   for (int i = 0; i < span_num_figures(kind); i++)
      row_text(&headings, COLUMN_WIDTH, span_figures[i].name);
   terminal_print(out, "%s", headings.text);

   for (const struct ranked_span *span = spans; span < spans + MIN2(count, max_rows); span++) {
      struct table_row row = {0};

      for (int i = 0; i < span_num_figures(kind); i++)
         row_quantity(&row, COLUMN_WIDTH, span->figures[i], span_figures[i].unit);
      terminal_print(out, span->domain[0] ? "%s  %s (%s)" : "%s  %s%s", row.text,
                     shortened(span->name).text, shortened(span->domain).text);
   }
}

void
span_tables_print(FILE *out, const struct ranking *ranking, unsigned max_rows)
{
   for (int kind = 0; kind < NUM_SPAN_KINDS; kind++) {
      if (ranking->of_kind[kind].count)
         print_kind(out, &span_kinds[kind], ranking->of_kind[kind].items,
                    ranking->of_kind[kind].count, max_rows);
   }
}

void
span_tables_add_json(const struct ranking *ranking, json_t *object)
{
   for (int kind = 0; kind < NUM_SPAN_KINDS; kind++) {
      json_t *list = json_array();

      array_foreach (span, &ranking->of_kind[kind]) {
         json_t *item =
            json_pack("{so so}", "name", json_text(span->name), "domain", json_text(span->domain));

         for (int i = 0; i < span_num_figures(&span_kinds[kind]); i++)
            json_object_set_new(item, span_figures[i].key, json_number(span->figures[i]));
         json_array_append_new(list, item);
      }
      json_object_set_new(object, span_kinds[kind].key, list);
   }
}
