/* SPDX-License-Identifier: MIT */

/* Turns symbols into the names that their source code has. */
#ifndef COMMAND_STACKS_DEMANGLE_H
#define COMMAND_STACKS_DEMANGLE_H

#include <stdbool.h>

static inline bool
is_mangled(const char *symbol)
{
   return symbol[0] == '_' && symbol[1] == 'Z';
}

/* The name with its namespaces and classes, and without its types, for the caller to free. */
char *demangle(const char *symbol);

#endif
