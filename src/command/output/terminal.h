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

/* A space and then the text, aligned right. */
void terminal_cell(const char *text, int width);

/* The same for a number, or a dash for NaN. */
void terminal_quantity(double value, const char *unit, int width);

#endif
