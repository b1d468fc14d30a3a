/* SPDX-License-Identifier: MIT */

/* Which counters are recorded, and who measures each. A window measures those that need no GL
 * command, so that its frames go on without a context; a context measures the rest. The process
 * keeps one list, so a column has the same number in every stream. Callers hold the lock. */
#ifndef INJECT_CAPTURE_COLUMNS_H
#define INJECT_CAPTURE_COLUMNS_H

#include "inject/capture/stretch.h"

struct column {
   const char *strings[COUNTER_STRING_COUNT];
   enum glperfmon_query_type value_type;
   enum glperfmon_result_type result_type;
   enum column_scope scope;
   int tally; /* or -1 */
   const struct glperfmon_backend *backend;
   bool is_windows;
   unsigned traits;
};

unsigned columns_count(void);
const struct column *columns_get(unsigned index);

/* The index of the counter with this name, or -1. */
int columns_find(const char *name);

/* The backends of a window's catalog. */
const struct glperfmon_backend *const *columns_window_backends(void);

/* Lists what the user asked for and this context has, and adds the context's share to its series.
 * Call it again when the catalog grows, or a collector is reached. Returns the index of gpu-time if
 * it is among them, or -1. */
int choose_context_columns(struct series *slices, unsigned quirks);

/* Adds the listed columns that are a window's to its series. */
void choose_window_columns(struct series *frames);

void choose_pass_columns(struct series *passes, struct series *slices, enum detail detail);

#endif
