/* SPDX-License-Identifier: MIT */

/* The formats of `export`. Each streams to standard output, and only stutters are kept in memory.
 */
#ifndef COMMAND_EXPORT_EXPORT_H
#define COMMAND_EXPORT_EXPORT_H

#include "command/analysis/range.h"
#include "command/support/json.h"

typedef void export_writer(const struct reader *reader, struct window_choice choice);

export_writer export_csv, export_stutters, export_marks, export_trace, export_folded;

/* The stutters of `report --json`, in the order of time, for the caller to release. */
json_t *read_stutters(const struct reader *reader, struct window_choice choice);

/* The time and name of each mark in the range, in order. */
sqlite3_stmt *query_marks(const struct reader *reader);

/* These write digits several times faster than printf, which matters at millions of values. */
void put_integer(int64_t value);

/* A counter's value, which must not be missing. */
void put_value(const struct reader *reader, const struct frame *frame, uint32_t counter);

int64_t pid_of_window(const struct reader *reader, int64_t window);

#endif
