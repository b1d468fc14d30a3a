/* SPDX-License-Identifier: MIT */

/* Numbers for people to read: "16.67 ms", "1.50 MiB", "12,345". */
#ifndef COMMAND_OUTPUT_QUANTITY_H
#define COMMAND_OUTPUT_QUANTITY_H

#include <stdint.h>

struct quantity {
   char text[64];
};

struct quantity quantity(double value, const char *unit);

static inline struct quantity
count_of(uint64_t count)
{
   return quantity((double)count, "");
}

static inline struct quantity
duration_of(double ns)
{
   return quantity(ns, "ns");
}

#endif
