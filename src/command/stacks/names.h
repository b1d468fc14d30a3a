/* SPDX-License-Identifier: MIT */

/* Gives addresses their functions, files and lines, a module at a time. */
#ifndef COMMAND_STACKS_NAMES_H
#define COMMAND_STACKS_NAMES_H

#include <time.h>

#include "command/stacks/module.h"

struct source_line {
   const char *function; /* these two may be NULL */
   const char *file;
   int line;
};

struct names_sink {
   void (*take_build_id)(void *data, const char *build_id);

   /* `index` is that of the address. `depth` is 0 for the innermost of its inlined functions. */
   void (*take_line)(void *data, size_t index, unsigned depth, const struct source_line *line);
   void *data;
};

enum naming_depth {
   NAME_BY_SYMBOLS, /* functions alone, from the module's own file, in milliseconds */
   NAME_IN_FULL,
};

/* `addresses` are the file's, in rising order. It gives nothing if the file may not be the one that
 * ran: if it has changed or, lacking a build id, is younger than `launched`. */
void names_find(const struct module *module, const uint64_t *addresses, size_t count,
                struct timespec launched, enum naming_depth depth, const struct names_sink *sink);

#endif
