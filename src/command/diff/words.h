/* SPDX-License-Identifier: MIT */

/* What the text, the Markdown and the JSON of a diff all say. Names from the program are put
 * between two of `quote`, and never hold one. */
#ifndef COMMAND_DIFF_WORDS_H
#define COMMAND_DIFF_WORDS_H

#include "command/diff/diff.h"

/* "frame-time:median", or "water: gpu-time" for an item's, with its basis. `item` may be NULL. */
struct sentence describe_row(const struct item *item, const struct change *change,
                             const char *quote);

struct quantity describe_value(const struct change *change, int side);

/* "+12.00%", "same" or "from 0". */
struct quantity describe_change(const struct change *change);

/* "±2.10%", or "" with one run on a side. */
struct quantity describe_margin(const struct change *change);

struct sentence describe_finding(const struct finding *finding, const char *quote);
struct sentence describe_crash(const struct run *run, const char *quote);
struct sentence describe_gate(const struct gate_result *result, const char *quote);
struct sentence describe_side(const struct comparison *comparison, int side, const char *quote);

/* Calls `print` with a direction and a sentence for each of the first findings, or with --all for
 * every one. Those that are left out are counted in a last line for their direction. */
typedef void finding_printer(const char *direction, const char *sentence);
void diff_print_findings(const struct diff *diff, const char *quote, finding_printer *print);

/* Calls `visit` for each row that is worth showing, and returns how many were folded away. The
 * section is NULL for counters. */
typedef void row_visitor(const struct section *section, const struct item *item,
                         const struct change *change, bool is_first_of_section);
unsigned diff_visit_rows(const struct diff *diff, row_visitor *visit);

#endif
