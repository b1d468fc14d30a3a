/* SPDX-License-Identifier: MIT */
#ifndef UTIL_PROC_TABLE_H
#define UTIL_PROC_TABLE_H

#include <stdlib.h>
#include <string.h>

struct named_proc {
   const char *name;
   void (*proc)(void);
};

static inline int
proc_table_compare(const void *name, const void *entry)
{
   return strcmp(name, ((const struct named_proc *)entry)->name);
}

/* `table` is sorted by name. */
static inline const struct named_proc *
proc_table_find(const struct named_proc *table, size_t count, const char *name)
{
   return name ? bsearch(name, table, count, sizeof(*table), proc_table_compare) : NULL;
}

#endif
