/* SPDX-License-Identifier: MIT */

/* The ranking of spans, as `stat` and `report` give it. */
#ifndef COMMAND_OUTPUT_SPAN_TABLES_H
#define COMMAND_OUTPUT_SPAN_TABLES_H

#include "command/analysis/ranking.h"
#include "command/support/json.h"

/* A table for each kind that there is, each after an empty line. */
void span_tables_print(FILE *out, const struct ranking *ranking, unsigned max_rows);

/* Adds an array for each kind. */
void span_tables_add_json(const struct ranking *ranking, json_t *object);

#endif
