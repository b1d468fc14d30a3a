/* SPDX-License-Identifier: MIT */

/* The page of `report --html` and `diff --html`. It is fixed but for one block of JSON, from which
 * its script builds everything. */
#ifndef COMMAND_REPORT_PAGE_PAGE_H
#define COMMAND_REPORT_PAGE_PAGE_H

#include "command/analysis/timeline.h"
#include "command/report/page/page_config.h"
#include "command/support/json.h"

/* Without HAVE_HTML, there is only this to say. */
#define NO_PAGE "this glperfmon was built without --html, which needs dygraphs and -Dhtml=enabled"

/* As report_print_page(), around the JSON of `diff`. */
void page_print_diff(json_t *diff, const struct reader *base, const struct window *base_window,
                     const struct reader *next, const struct window *next_window);

/* embed.py assembles these at build time. */
extern const char page_before_data[];
extern const char page_after_data[];

#endif
