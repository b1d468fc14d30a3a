/* SPDX-License-Identifier: MIT */

/* Domains and string handles, and the labels that they make. */
#ifndef INJECT_ITT_NAMES_H
#define INJECT_ITT_NAMES_H

#include <stdatomic.h>
#include <stdbool.h>

#include "inject/itt/abi.h"
#include "util/atom.h"
#include "util/macros.h"

enum itt_kind {
   ITT_TASK,
   ITT_TASK_GROUP,
   ITT_REGION,
   ITT_FRAME,
   ITT_EVENT,
   ITT_MARK,
   ITT_MARKER,
   ITT_METADATA,
   ITT_MODEL_SITE,
   ITT_MODEL_TASK,
   ITT_MODEL_LOCK,
   ITT_LOCK_WAIT,
   ITT_HEAP,
   ITT_CALLEE,
   ITT_FLOW,
   ITT_COUNTER,

   /* These have no labels: flows.c keeps them in a table. */
   ITT_PLACE,
   ITT_WAITING_RELATION,
};

/* 0 when there are too many. */
uint32_t itt_label(enum itt_kind kind, const char *domain, const char *name);

/* The same for a name of up to `length` bytes, or a terminated one if that is 0 or negative. */
uint32_t itt_counted_label(enum itt_kind kind, const char *name, ptrdiff_t length);
const char *itt_terminate(char copy[MAX_ATOM_PART_LENGTH + 1], const char *text, ptrdiff_t length);

/* Whether `handle` is a label of this kind. */
bool itt_is_label(enum itt_kind kind, uintptr_t handle);

/* The object that lasts for ever under this atom, which `init` gets zeroed. NULL without room. */
void *itt_object_of(struct atom *atom, size_t size,
                    void (*init)(void *object, const struct atom *atom, const void *data),
                    const void *data);

/* Past the limit on names, these give a handle that is safe to use, and has no name. */
struct itt_domain *itt_domain_create(const char *name);
struct itt_string *itt_string_create(const char *text);

const struct itt_domain *itt_adopt_domain(struct itt_domain *domain);
uint32_t itt_adopt_task_name(const struct itt_domain *ours, struct itt_string *name);
uint32_t itt_function_label(const struct itt_domain *ours, const void *function);

static inline const char *
itt_text(const struct itt_string *string)
{
   return string ? string->text : NULL;
}

/* Each copy of ITT's static part makes its own domains. This gives the one that we keep for all
 * those of the same name. Accepts NULL. */
static inline const struct itt_domain *
itt_our_domain(struct itt_domain *domain)
{
   const struct itt_domain *ours = likely(domain) ? domain->ours : NULL;

   return likely(ours) ? ours : itt_adopt_domain(domain);
}

static inline uint32_t
itt_task_label(const struct itt_domain *ours, struct itt_string *name)
{
   const struct atom *last = likely(name) ? name->ours : NULL;

   return likely(last && last->data == ours) ? last->id : itt_adopt_task_name(ours, name);
}

#endif
