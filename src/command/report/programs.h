/* SPDX-License-Identifier: MIT */

/* What the page shares with `report --draws` and `report --program`. */
#ifndef COMMAND_REPORT_PROGRAMS_H
#define COMMAND_REPORT_PROGRAMS_H

#include "command/recording/reader.h"
#include "command/support/json.h"

json_t *report_json_draws(const struct reader *reader, int64_t window);

/* A row of `hash` and `source` for each of the program's sources. */
sqlite3_stmt *report_query_sources(const struct reader *reader, const char *name);

#endif
