/* SPDX-License-Identifier: MIT */
#include "util/atom.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

#include "util/hash.h"
#include "util/macros.h"
#include "util/text.h"

#define NUM_BUCKETS (MAX_ATOMS / 8)

struct entry {
   struct atom atom;
   size_t key_size;
   char key[];
};

/* Only the pages in use take memory. */
static alignas(16) char store[16 << 20];
static struct atom *_Atomic buckets[NUM_BUCKETS];
static struct atom *_Atomic atoms[MAX_ATOMS];
static _Atomic uint64_t store_used, last_id;

void *
atom_allocate(size_t size)
{
   size = (size + 15) & ~(size_t)15;

   uint64_t start = atomic_fetch_add(&store_used, size);
   return start + size <= sizeof(store) ? &store[start] : NULL;
}

static struct atom *
search(struct atom *atom, const char *key, size_t key_size)
{
   for (; atom; atom = atom->next) {
      const struct entry *entry = (const struct entry *)atom;

      if (entry->key_size == key_size && memcmp(entry->key, key, key_size) == 0)
         break;
   }
   return atom;
}

static struct atom *
create(const char *key, size_t key_size)
{
   uint64_t id = ++last_id;
   struct entry *entry = id < MAX_ATOMS ? atom_allocate(sizeof(*entry) + key_size) : NULL;

   if (!entry)
      return NULL;

   entry->key_size = key_size;
   entry->atom.id = id;
   entry->atom.category = memcpy(entry->key, key, key_size);
   entry->atom.domain = strchr(entry->atom.category, '\0') + 1;
   entry->atom.name = strchr(entry->atom.domain, '\0') + 1;
   atoms[id] = &entry->atom;
   return &entry->atom;
}

struct atom *
atom_intern(const char *category, const char *domain, const char *name)
{
   char key[3 * (MAX_ATOM_PART_LENGTH + 1)];
   const char *parts[] = {category, domain, name};
   size_t key_size = 0;
   unsigned hash;

   for (size_t i = 0; i < ARRAY_SIZE(parts); i++)
      key_size = text_append(key + key_size, parts[i], MAX_ATOM_PART_LENGTH) - key;
   HASH_VALUE(key, key_size, hash);

   struct atom *_Atomic *bucket = &buckets[hash % NUM_BUCKETS];
   struct atom *first = *bucket, *made = NULL;
   do {
      struct atom *found = search(first, key, key_size);

      if (found || !(made || (made = create(key, key_size))))
         return found;
      made->next = first;
   } while (!atomic_compare_exchange_weak(bucket, &first, made));
   return made;
}

struct atom *
atom_find(uint32_t id)
{
   return id < MAX_ATOMS ? atoms[id] : NULL;
}
