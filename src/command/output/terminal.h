/* SPDX-License-Identifier: MIT */

/* Tables and lines on standard output, which may hold names from the program. */
#ifndef COMMAND_OUTPUT_TERMINAL_H
#define COMMAND_OUTPUT_TERMINAL_H

#include <stdio.h>

#include "util/macros.h"

struct short_text {
   char text[128];
};

/* Cuts a name that would fill lines, and marks the cut. */
struct short_text shortened(const char *text);

/* Ends a line with text that may hold any bytes. The terminal obeys none of them. */
void terminal_print(FILE *out, const char *format, ...) PRINTFLIKE(2, 3);
#define terminal_line(...) terminal_print(stdout, __VA_ARGS__)

/* The cells of one line of a table, to be given to terminal_print(). Zeroes are an empty one. */
struct table_row {
   char text[1024];
};

/* Adds a space and then a cell: aligned right, or left if `width` is negative. */
void row_text(struct table_row *row, int width, const char *text);

/* The same for a number, or a dash for NaN. */
void row_quantity(struct table_row *row, int width, double value, const char *unit);

#endif
