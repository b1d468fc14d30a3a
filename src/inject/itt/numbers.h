/* SPDX-License-Identifier: MIT */
#ifndef INJECT_ITT_NUMBERS_H
#define INJECT_ITT_NUMBERS_H

#include <glperfmon/backend.h>

#include "inject/itt/abi.h"

/* Sets the argument's type and value from one element of an array, which need not be aligned.
 * False for a type that is unknown. */
bool itt_read_number(enum itt_number_type type, const void *array, size_t index,
                     struct glperfmon_argument *number);

#endif
