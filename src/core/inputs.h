/* SPDX-License-Identifier: MIT */

/* What a selection needs once derived counters bring their inputs, and whether that fits. */
#ifndef CORE_INPUTS_H
#define CORE_INPUTS_H

#include "core/selection.h"

/* Adds the counters whose sum is the input `name` of a derived counter that `source` lists. False
 * if there are none, or without memory. */
bool input_resolve(struct catalog *catalog, const struct source *source, const char *name,
                   struct selection *terms);

/* Adds the selection, its inputs and theirs to `needed`. False without memory. */
bool inputs_add(struct catalog *catalog, const struct selection *selection,
                struct selection *needed);

/* The first group with more of its counters in `needed` than can be active, or NULL. */
const struct group *find_crowded_group(const struct catalog *catalog,
                                       const struct selection *needed);

/* The two together. */
const struct group *inputs_find_crowded_group(struct catalog *catalog,
                                              const struct selection *selection);

#endif
