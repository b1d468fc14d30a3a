/* SPDX-License-Identifier: MIT */

/* The twelve Gallium types come down to three ways of holding a number. */
#ifndef CORE_VALUE_H
#define CORE_VALUE_H

#include <glperfmon/backend.h>

enum value_format {
   VALUE_U64,
   VALUE_U32,
   VALUE_FLOAT,
};

enum value_format value_format_of(enum glperfmon_query_type type);

/* Their names in the counter XML. */
const char *value_type_name(enum glperfmon_query_type type);
const char *result_type_name(enum glperfmon_result_type type);

double value_to_double(enum value_format format, union glperfmon_value value);

/* Invalid when the format cannot hold the number. Integers are rounded. */
struct glperfmon_result value_from_double(enum value_format format, double number);

/* Whether no value can fall outside it. */
bool value_range_is_whole(enum value_format format, union glperfmon_value min,
                          union glperfmon_value max);

/* Both are false for NaN. */
bool value_is_below(enum value_format format, union glperfmon_value a, union glperfmon_value b);
bool value_is_within(enum value_format format, union glperfmon_value value,
                     union glperfmon_value min, union glperfmon_value max);

static inline unsigned
value_size(enum value_format format)
{
   return format == VALUE_U64 ? sizeof(uint64_t) : sizeof(uint32_t);
}

#endif
