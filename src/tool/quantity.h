/* SPDX-License-Identifier: MIT */

/* Numbers for people to read: "16.67 ms", "1.50 MiB", "12,345". */
#ifndef TOOL_QUANTITY_H
#define TOOL_QUANTITY_H

struct quantity {
   char text[64];
};

struct quantity quantity(double value, const char *unit);

/* The width to give printf for `text` to take `columns`, since printf counts bytes. */
int padded_width(const char *text, int columns);

#endif
