/* SPDX-License-Identifier: MIT */

/* Ids, relations and stack stitching. An id stands for a place on the timeline: where it was
 * created, and then where the thing that has it began. A flow joins two places. */
#ifndef INJECT_ITT_FLOWS_H
#define INJECT_ITT_FLOWS_H

#include "inject/itt/clocks.h"

void itt_id_create(struct itt_domain *domain, struct itt_moment moment, const struct itt_id *id);
void itt_id_destroy(struct itt_domain *domain, struct itt_moment moment, const struct itt_id *id);

/* Moves the span's id, if it has one, to its start, and joins its parent to it. */
void itt_id_begins(const struct itt_thread *thread, const struct itt_span *span,
                   const struct itt_id *parent);

/* With a NULL `head`, it is the current task, at this moment. */
void itt_relate(struct itt_domain *domain, struct itt_moment moment, const struct itt_id *head,
                unsigned relation, const struct itt_id *tail);

void *itt_caller_create(void);
void itt_caller_destroy(const void *caller);
void itt_callee_enter(const void *caller);

#endif
