/* SPDX-License-Identifier: MIT */
#include "util/array.h"

#include <stdlib.h>
#include <string.h>

#include "util/macros.h"

bool
array_grow(void *items_address, uint32_t *capacity, uint64_t needed, size_t item_size)
{
   uint64_t grown = MIN2(MAX2(needed, (uint64_t)*capacity * 2), UINT32_MAX);
   void *items;

   if (needed > grown)
      return false;

   memcpy(&items, items_address, sizeof(items));
   items = reallocarray(items, grown, item_size);
   if (!items)
      return false;

   memcpy(items_address, &items, sizeof(items));
   *capacity = grown;
   return true;
}
