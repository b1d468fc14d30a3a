/* SPDX-License-Identifier: MIT */
#include "inject/capture/tallies.h"

#include "protocol/messages.h"

_Static_assert(TALLY_COUNT <= MAX_TALLIES, "a live record has room for every tally");

uint64_t persistent_map_bytes;

int
tally_index(const char *name)
{
   int index = TALLY_COUNT;

   while (--index >= 0 && strcmp(tally_names[index], name) != 0)
      continue;
   return index;
}

const uint64_t *
tallies_find(const uint64_t *tallies, const char *name)
{
   int index = tally_index(name);

   if (index >= 0)
      return &tallies[index];
   return strcmp(name, "persistent-map-bytes") == 0 ? &persistent_map_bytes : NULL;
}
