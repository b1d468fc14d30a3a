/* SPDX-License-Identifier: MIT */

/* A set of counters, as a sparse bit set: its size follows what is selected and not what the
 * driver offers. All zeroes is an empty one. */
#ifndef CORE_SELECTION_H
#define CORE_SELECTION_H

#include "core/catalog.h"

struct selection_word {
   struct counter_id first; /* its counter is a multiple of 64 */
   uint64_t bits;
};

struct selection {
   ARRAY(struct selection_word) words; /* in rising order */
};

struct selection_cursor {
   uint32_t word;
   uint32_t bit;
};

/* Adds or removes all of them or, without memory, none. */
bool selection_change(struct selection *selection, bool enable, uint32_t group,
                      const uint32_t *counters, uint32_t count);

bool selection_copy(struct selection *copy, const struct selection *selection);
void selection_finish(struct selection *selection);

bool selection_has(struct selection *selection, struct counter_id id);
uint32_t selection_count(const struct selection *selection);

/* Gives the counters by rising group and counter, from a cursor that starts as zeroes. */
bool selection_next(const struct selection *selection, struct selection_cursor *cursor,
                    struct counter_id *id);

#endif
