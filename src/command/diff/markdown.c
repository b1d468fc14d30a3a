/* SPDX-License-Identifier: MIT */

/* A comment for a pull request. Whatever the program has named is inside a code span, where no
 * link, mention or HTML works. */
#include <stdio.h>

#include "command/diff/words.h"
#include "command/output/terminal.h"

#define CODE "`"

/* A table is split into cells before its code spans are read. */
static struct sentence
as_cell(struct sentence text)
{
   for (char *byte = text.text; *byte; byte++)
      *byte = *byte == '|' ? '/' : *byte;
   return text;
}

static struct sentence
as_code(struct quantity value)
{
   struct sentence text = {""};

   for (char *byte = value.text; *byte; byte++)
      *byte = *byte == '`' ? '\'' : *byte;
   say(&text, "`%s`", value.text);
   return as_cell(text);
}

static void
print_row(const struct section *section, const struct item *item, const struct change *change,
          bool is_first_of_section)
{
   if (is_first_of_section)
      printf("\n| %s, %s | Base | New | Change |\n|---|--:|--:|--:|\n",
             section ? section->title : "Counters",
             !section || section->is_per_frame ? "per frame" : "in the whole run");
   terminal_line("| %s | %s | %s | %s %s |", as_cell(describe_row(item, change, CODE)).text,
                 as_code(describe_value(change, BASE)).text,
                 as_code(describe_value(change, NEW)).text, describe_change(change).text,
                 describe_margin(change).text);
}

static void
print_item(const char *label, const char *sentence)
{
   terminal_line("- **%s** %s", label, sentence);
}

void
diff_print_markdown(const struct diff *diff)
{
   const struct outcome *outcome = &diff->outcome;

   printf("### glperfmon: %s%s\n\n", direction_name(outcome->direction),
          diff_has_failed(diff) ? ", and it fails" : "");
   if (outcome->crashed)
      print_item("FAIL", describe_crash(outcome->crashed, CODE).text);
   array_foreach (result, &diff->gates.results) {
      if (result->has_failed || diff->shows_all)
         print_item(result->has_failed ? "FAIL" : "ok", describe_gate(result, CODE).text);
   }
   diff_print_findings(diff, CODE, print_item);
   array_foreach (notice, &diff->notices)
      printf("- Notice: %s.\n", *notice);

   printf("\n<details><summary>Figures</summary>\n\n");
   for (int side = 0; side < SIDE_COUNT; side++)
      terminal_line("- %s %s", side == BASE ? "Base" : "New",
                    describe_side(&diff->comparison, side, CODE).text);

   unsigned num_folded = diff_visit_rows(diff, print_row);
   if (num_folded)
      printf("\n%s more rows show no change.\n", count_of(num_folded).text);
   printf("\n</details>\n");
}
