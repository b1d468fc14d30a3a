/* SPDX-License-Identifier: MIT */
#include "inject/itt/table.h"

#include <sched.h>
#include <string.h>

#include "inject/itt/arguments.h"

#define MAX_SPINS 200
#define MAX_YIELDS 200

struct itt_table itt_open_spans, itt_places, itt_sync_names;

/* A set that is locked, and the first entry in it with a key. */
struct cursor {
   struct itt_set *set;
   struct itt_span *first, *end, *found;
};

static unsigned
set_of(const struct itt_span *key)
{
   uint64_t hash = (uintptr_t)key->scope + key->kind;

   for (size_t i = 0; i < ARRAY_SIZE(key->id.words); i++)
      hash = (hash ^ hash >> 29 ^ key->id.words[i]) * UINT64_C(0x9e3779b97f4a7c15);
   return (hash >> 40) % ITT_TABLE_SETS;
}

static bool
lock(struct itt_table *table, const struct itt_span *key, bool even_if_empty, struct cursor *cursor)
{
   unsigned index = set_of(key);
   struct itt_set *set = &table->sets[index];

   if (!even_if_empty && !set->count)
      return false;
   for (unsigned tries = 0;
        atomic_exchange_explicit(&set->is_locked, true, memory_order_acquire);) {
      if (++tries == MAX_SPINS + MAX_YIELDS) {
         itt_drop();
         return false;
      }
      if (tries > MAX_SPINS)
         sched_yield();
   }

   *cursor = (struct cursor){set, table->entries[index], table->entries[index] + set->count};
   for (struct itt_span *span = cursor->first; span < cursor->end && !cursor->found; span++) {
      if (span->scope == key->scope && span->kind == key->kind &&
          itt_ids_equal(&span->id, &key->id))
         cursor->found = span;
   }
   return true;
}

static void
unlock(const struct cursor *cursor)
{
   atomic_store_explicit(&cursor->set->count, cursor->end - cursor->first, memory_order_relaxed);
   atomic_store_explicit(&cursor->set->is_locked, false, memory_order_release);
}

static void
remove_entry(struct cursor *cursor, struct itt_span *span)
{
   memmove(span, span + 1, (--cursor->end - span) * sizeof(*span));
}

enum itt_put_result
itt_table_put(struct itt_table *table, const struct itt_span *span, enum itt_put how)
{
   enum itt_put_result result = ITT_PUT_DONE;
   struct itt_span *displaced = NULL;
   struct cursor cursor;

   if (!lock(table, span, true, &cursor))
      return ITT_PUT_LOST_ONE;

   if (cursor.found && how != ITT_PUT_BESIDE) {
      result = ITT_PUT_WAS_THERE;
      displaced = how == ITT_PUT_INSTEAD ? cursor.found : NULL;
   } else if (cursor.end - cursor.first == ITT_TABLE_WAYS) {
      result = ITT_PUT_LOST_ONE;
      displaced = cursor.first;
   }
   if (displaced) {
      itt_arguments_release(displaced->arguments);
      remove_entry(&cursor, displaced);
   }
   if (displaced || result == ITT_PUT_DONE)
      *cursor.end++ = *span;
   unlock(&cursor);
   return result;
}

bool
itt_table_take(struct itt_table *table, struct itt_span *span)
{
   struct cursor cursor;

   if (!lock(table, span, false, &cursor))
      return false;

   if (cursor.found) {
      *span = *cursor.found;
      remove_entry(&cursor, cursor.found);
   }
   unlock(&cursor);
   return cursor.found;
}

bool
itt_table_change(struct itt_table *table, const struct itt_span *key,
                 void (*change)(struct itt_span *span, void *data), void *data)
{
   struct cursor cursor;

   if (!lock(table, key, false, &cursor))
      return false;

   if (cursor.found)
      change(cursor.found, data);
   unlock(&cursor);
   return cursor.found;
}

static void
copy_out(struct itt_span *span, void *copy)
{
   *(struct itt_span *)copy = *span;
}

bool
itt_table_copy(struct itt_table *table, struct itt_span *span)
{
   return itt_table_change(table, span, copy_out, span);
}

void
itt_table_forked(struct itt_table *table, bool keep_entries)
{
   for (struct itt_set *set = table->sets; set < table->sets + ITT_TABLE_SETS; set++) {
      if (set->is_locked || (set->count && !keep_entries))
         *set = (struct itt_set){0};
   }
}
