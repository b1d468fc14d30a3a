/* SPDX-License-Identifier: MIT */

/* Markers, and the spans whose end is optional: task groups, events and marks. Each of those gives
 * an instant when it begins, and a span as well if it ends. */
#ifndef INJECT_ITT_MARKS_H
#define INJECT_ITT_MARKS_H

#include "inject/itt/clocks.h"

void itt_marker(struct itt_domain *domain, struct itt_moment moment, const struct itt_id *id,
                struct itt_string *name, enum itt_scope scope);

/* A task group lasts until itt_id_destroy(). */
void itt_task_group(struct itt_domain *domain, const struct itt_id *id, const struct itt_id *parent,
                    struct itt_string *name);

/* The handle of an event or a mark is its label. These return 0, or -1 for a bad handle. */
int itt_mark_on(enum itt_kind kind, int handle, enum itt_scope scope, const char *parameter);
int itt_mark_off(enum itt_kind kind, int handle, enum itt_scope scope);

#endif
