/* SPDX-License-Identifier: MIT */

/* Metadata becomes arguments of the open span with this id, or with none, of the current task.
 * Where there is no such span, or `id` is NULL, it becomes an instant. */
#ifndef INJECT_ITT_METADATA_H
#define INJECT_ITT_METADATA_H

#include "inject/itt/table.h"

#define ITT_ID_OF_SCOPE(scope)                                                                     \
   ((scope) == ITT_SCOPE_TASK || (scope) == ITT_SCOPE_UNKNOWN ? &ITT_NO_ID : NULL)

void itt_add_numbers(struct itt_domain *domain, const struct itt_id *id, struct itt_string *key,
                     enum itt_number_type type, size_t count, const void *numbers);
void itt_add_text(struct itt_domain *domain, const struct itt_id *id, struct itt_string *key,
                  const char *text, size_t length);

#endif
