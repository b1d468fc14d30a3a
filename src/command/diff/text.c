/* SPDX-License-Identifier: MIT */
#include <stdio.h>

#include "command/diff/words.h"
#include "command/output/origin.h"

#define COLUMN_WIDTH 12

static void
print_finding(const char *direction, const char *sentence)
{
   terminal_line("  %-8s %s", direction, sentence);
}

static void
print_verdict(const struct diff *diff)
{
   const struct outcome *outcome = &diff->outcome;

   printf("Verdict: %s\n", direction_name(outcome->direction));
   if (outcome->crashed)
      print_finding("worse", describe_crash(outcome->crashed, "").text);
   diff_print_findings(diff, "", print_finding);
}

static void
print_sides(const struct diff *diff)
{
   for (int side = 0; side < SIDE_COUNT; side++) {
      const struct origin *origin = &comparison_first_run(&diff->comparison, side)->findings.origin;

      terminal_line("%-5s %s", side == BASE ? "Base" : "New",
                    describe_side(&diff->comparison, side, "").text);
      print_other_windows(stdout, "      also ", &origin->windows);
   }
   array_foreach (notice, &diff->notices)
      printf("Notice: %s.\n", *notice);
}

static void
print_row(const struct section *section, const struct item *item, const struct change *change,
          bool is_first_of_section)
{
   const struct quantity cells[] = {describe_value(change, BASE), describe_value(change, NEW),
                                    describe_change(change), describe_margin(change)};
   const char *const headings[] = {"base", "new", "change",
                                   isnan(change->difference.error) ? "" : "95% margin"};
   struct table_row heading = {0}, row = {0};

   for (size_t i = 0; i < ARRAY_SIZE(cells); i++) {
      row_text(&heading, COLUMN_WIDTH, headings[i]);
      row_text(&row, COLUMN_WIDTH, cells[i].text);
   }
   if (is_first_of_section)
      printf("\n%s  %s, %s\n", heading.text, section ? section->title : "Counters",
             !section || section->is_per_frame ? "per frame" : "in the whole run");
   terminal_line("%s  %s", row.text, describe_row(item, change, "").text);
}

void
diff_print_text(const struct diff *diff)
{
   print_verdict(diff);
   putchar('\n');
   print_sides(diff);

   unsigned num_folded = diff_visit_rows(diff, print_row);
   if (num_folded)
      printf("\n%s more rows show no change; --all lists them.\n", count_of(num_folded).text);

   if (diff->gates.results.count || diff->outcome.crashed)
      putchar('\n');
   if (diff->outcome.crashed)
      terminal_line("FAIL %s", describe_crash(diff->outcome.crashed, "").text);
   array_foreach (result, &diff->gates.results)
      terminal_line("%s %s", result->has_failed ? "FAIL" : "ok  ", describe_gate(result, "").text);
}
