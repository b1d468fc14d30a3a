/* SPDX-License-Identifier: MIT */

/* Spans that any thread can find by their kind, scope and id. A table has a fixed size: when the
 * set for a key is full, its oldest entry is evicted. Each set has a lock, held for a few
 * instructions, which a caller gives up on rather than wait for long. */
#ifndef INJECT_ITT_TABLE_H
#define INJECT_ITT_TABLE_H

#include "inject/itt/thread.h"

#define ITT_TABLE_SETS 1024
#define ITT_TABLE_WAYS 16

/* All zeroes is an empty one. */
struct itt_table {
   struct itt_set {
      atomic_bool is_locked;
      atomic_uchar count;
   } sets[ITT_TABLE_SETS];
   struct itt_span entries[ITT_TABLE_SETS][ITT_TABLE_WAYS];
};

enum itt_put {
   ITT_PUT_IF_NEW,
   ITT_PUT_INSTEAD, /* of one with the same key */
   ITT_PUT_BESIDE,
};

enum itt_put_result {
   ITT_PUT_DONE,
   ITT_PUT_WAS_THERE,
   ITT_PUT_LOST_ONE,
};

enum itt_put_result itt_table_put(struct itt_table *table, const struct itt_span *span,
                                  enum itt_put how);

/* `span` has the key, and these fill in the rest. A copy's arguments stay the table's. */
bool itt_table_take(struct itt_table *table, struct itt_span *span);
bool itt_table_copy(struct itt_table *table, struct itt_span *span);

/* Calls `change` with the entry locked, if there is one. */
bool itt_table_change(struct itt_table *table, const struct itt_span *key,
                      void (*change)(struct itt_span *span, void *data), void *data);

/* For the child of a fork, where another thread's lock would never be released. */
void itt_table_forked(struct itt_table *table, bool keep_entries);

static inline bool
itt_id_is_none(const struct itt_id *id)
{
   return !(id->words[0] | id->words[1] | id->words[2]);
}

static inline bool
itt_ids_equal(const struct itt_id *a, const struct itt_id *b)
{
   return __builtin_memcmp(a, b, sizeof(*a)) == 0;
}

#define ITT_NO_ID ((struct itt_id){{0}})

/* The first table has open spans. The second has what may never end: ids, task groups, events and
 * marks. */
extern struct itt_table itt_open_spans, itt_places;

/* The labels of sync objects. */
extern struct itt_table itt_sync_names;

#endif
