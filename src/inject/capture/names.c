/* SPDX-License-Identifier: MIT */
#include "inject/capture/names.h"

#include <stdlib.h>
#include <string.h>

#include "util/hash.h"

#define MAX_NAMES 16384

struct cached_name {
   UT_hash_handle hh;
   struct cached_name *next;
   uint64_t key;
   unsigned age;
   char text[];
};

const char *
name_cache_get(struct name_cache *cache, uint64_t key, name_source *ask, void *data,
               const struct command *command)
{
   struct cached_name *known;
   pass_name text = "";

   HASH_FIND(hh, cache->table, &key, sizeof(key), known);
   if (known && known->age == cache->age)
      return known->text;

   ask(data, command, text);
   if (known && strcmp(known->text, text) == 0) {
      known->age = cache->age;
      return known->text;
   }
   if (known) {
      HASH_DEL(cache->table, known);
      known->next = cache->replaced;
      cache->replaced = known;
   }

   size_t size = strlen(text) + 1;
   struct cached_name *name = cache->count < MAX_NAMES ? malloc(sizeof(*name) + size) : NULL;
   if (!name)
      return NULL;

   name->key = key;
   name->age = cache->age;
   memcpy(name->text, text, size);
   HASH_ADD(hh, cache->table, key, sizeof(key), name);
   if (!hash_added(name)) {
      free(name);
      return NULL;
   }
   cache->count++;
   return name->text;
}

bool
name_cache_is_crowded(const struct name_cache *cache)
{
   return cache->count > MAX_NAMES / 2;
}

void
name_cache_clear(struct name_cache *cache)
{
   hash_destroy(cache->table, free);
   for (struct cached_name *name; (name = cache->replaced); free(name))
      cache->replaced = name->next;
   cache->count = 0;
}
