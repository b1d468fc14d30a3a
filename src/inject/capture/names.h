/* SPDX-License-Identifier: MIT */

/* Remembers what a context's passes and programs are called, as asking the driver is slow. */
#ifndef INJECT_CAPTURE_NAMES_H
#define INJECT_CAPTURE_NAMES_H

#include "inject/capture/commands.h"

/* All zeroes has none. */
struct name_cache {
   struct cached_name *table;
   struct cached_name *replaced; /* a list of those that may still be in use */
   unsigned count;               /* of both */
   unsigned age;                 /* raising it has each name asked for again */
};

typedef void name_source(void *data, const struct command *command, pass_name name);

/* The name lasts until name_cache_clear(). NULL if there are too many, or without memory. */
const char *name_cache_get(struct name_cache *cache, uint64_t key, name_source *ask, void *data,
                           const struct command *command);

bool name_cache_is_crowded(const struct name_cache *cache);
void name_cache_clear(struct name_cache *cache);

#endif
