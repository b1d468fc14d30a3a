/* SPDX-License-Identifier: MIT */
#include <stdio.h>

#include "command/diff/diff.h"
#include "command/output/origin.h"
#include "command/output/quantity.h"
#include "command/output/terminal.h"

#define COLUMN_WIDTH 12

static struct quantity
percentage(const char *sign, double percent)
{
   struct quantity result;
   double size = fabs(percent);

   snprintf(result.text, sizeof(result.text), size > 0 && size < 0.01 ? "%s%.1g%%" : "%s%.2f%%",
            sign, size);
   return result;
}

static struct quantity
describe_change(const struct change *change)
{
   double percent = change_percent(change);

   if (isnan(percent))
      return (struct quantity){"-"};
   if (isinf(percent))
      return (struct quantity){"from 0"};
   if (percent == 0)
      return (struct quantity){"same"};
   return percentage(percent > 0 ? "+" : "-", percent);
}

static void
print_heading(const char *subject, const char *basis)
{
   static const char *const headings[] = {"base", "new", "change", "95% margin"};
   struct table_row row = {0};

   for (size_t i = 0; i < ARRAY_SIZE(headings); i++)
      row_text(&row, COLUMN_WIDTH, headings[i]);
   printf("\n%s  %s, %s\n", row.text, subject, basis);
}

static struct table_row
figures_of(const struct change *change)
{
   double margin = change_margin_percent(change);
   struct table_row row = {0};

   for (int run = 0; run < RUN_COUNT; run++)
      row_quantity(&row, COLUMN_WIDTH, change_mean(change, run), change->unit);
   row_text(&row, COLUMN_WIDTH, describe_change(change).text);
   row_text(&row, COLUMN_WIDTH, isnan(margin) ? "" : percentage("±", margin).text);
   return row;
}

static const char *
scope_of(const struct change *change)
{
   return change->phase == PHASE_STARTUP ? " (in start-up)" : change->phase == PHASE_SHUTDOWN ? " (in shut-down)" : "";
}

static void
print_runs(const struct diff *diff)
{
   for (int i = 0; i < RUN_COUNT; i++) {
      const struct run *run = &diff->comparison.runs[i];
      struct short_text ending = describe_ending(&run->origin);

      terminal_line("%-5s %s: %s frames%s%s%s%s", i == BASE ? "Base" : "New", run->reader.path,
                    count_of(run_num_frames(run)).text, run->origin.renderer[0] ? " on " : "",
                    shortened(run->origin.renderer).text, ending.text[0] ? "; " : "", ending.text);
      print_other_windows(stdout, "      also ", &run->origin.windows);
   }
   array_foreach (notice, &diff->notices)
      printf("Notice: %s.\n", *notice);
}

static void
print_counters(const struct comparison *comparison)
{
   print_heading("Counters", "per frame");
   array_foreach (change, &comparison->counters) {
      terminal_line("%s  %s%s", figures_of(change).text, shortened(change->name).text,
                    scope_of(change));
   }
}

static void
print_passes(const struct comparison *comparison)
{
   if (comparison->passes.count)
      print_heading("Passes", "per frame");
   array_foreach (pass, &comparison->passes) {
      for (const struct change *figure = pass->figures; figure < pass->figures + PASS_FIGURE_COUNT;
           figure++) {
         if (change_mean(figure, BASE) > 0 || change_mean(figure, NEW) > 0) {
            terminal_line("%s  %s: %s%s", figures_of(figure).text, shortened(pass->name).text,
                          figure->name, scope_of(figure));
         }
      }
   }
}

static void
print_spans(const struct comparison *comparison, int kind)
{
   if (comparison->spans[kind].count)
      print_heading(span_kinds[kind].title, "in the whole run");
   array_foreach (change, &comparison->spans[kind]) {
      for (int i = 0; i < span_num_figures(&span_kinds[kind]); i++) {
         terminal_line("%s  %s: %s", figures_of(&change->figures[i]).text,
                       shortened(change->span->name).text, change->figures[i].name);
      }
   }
}

static void
print_gates(const struct gates *gates)
{
   if (gates->rulings.count)
      putchar('\n');
   array_foreach (ruling, &gates->rulings) {
      const struct change *change = ruling->change;
      double base = change_mean(change, BASE), next = change_mean(change, NEW);

      terminal_line(
         "%s %s%s: %s to %s, %s; the limit is +%.10g%%", ruling->has_failed ? "FAIL" : "ok  ",
         shortened(change->name).text, scope_of(change), quantity(base, change->unit).text,
         quantity(next, change->unit).text,
         base == 0 && next == 0 ? "never counted in either run" : describe_change(change).text,
         ruling->limit);
   }
}

void
diff_print_text(const struct diff *diff)
{
   print_runs(diff);
   if (diff->comparison.runs[BASE].origin.num_contexts || diff->comparison.runs[NEW].origin.num_contexts)
      print_counters(&diff->comparison);
   print_passes(&diff->comparison);
   for (int kind = 0; kind < NUM_SPAN_KINDS; kind++)
      print_spans(&diff->comparison, kind);
   print_gates(&diff->gates);
}
