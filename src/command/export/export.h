/* SPDX-License-Identifier: MIT */

/* The formats of `export`. Each streams to standard output, in memory that does not grow. */
#ifndef COMMAND_EXPORT_EXPORT_H
#define COMMAND_EXPORT_EXPORT_H

#include "command/analysis/range.h"

void export_csv(const struct reader *reader);
void export_trace(const struct reader *reader);
void export_folded(const struct reader *reader);

/* These write digits several times faster than printf, which matters at millions of values. */
void put_integer(int64_t value);

/* A counter's value, which must not be missing. */
void put_value(const struct reader *reader, const struct frame *frame, uint32_t counter);

int64_t pid_of_window(const struct reader *reader, int64_t window);

#endif
