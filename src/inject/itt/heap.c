/* SPDX-License-Identifier: MIT */
#include "inject/itt/heap.h"

#include "inject/itt/spans.h"

void *
itt_heap_function(const char *domain, const char *name)
{
   return (void *)(uintptr_t)itt_label(ITT_HEAP, domain, name);
}

void
itt_heap_begin(const void *function)
{
   if (!itt_sink)
      return;

   uintptr_t label = (uintptr_t)function;
   itt_nest_begin(ITT_HEAP, function,
                  itt_is_label(ITT_HEAP, label) ? label : itt_label(ITT_HEAP, NULL, NULL));
}

void
itt_heap_allocated(const void *function, const void *address, size_t size)
{
   itt_nest_end(ITT_HEAP, function, address ? &(int64_t){size} : NULL);
   if (address) {
      itt_count(ITT_QUERY_ITT_HEAP_ALLOCATIONS, 1);
      itt_count(ITT_QUERY_ITT_HEAP_BYTES, size);
   }
}

void
itt_heap_freed(const void *function)
{
   itt_nest_end(ITT_HEAP, function, NULL);
   itt_count(ITT_QUERY_ITT_HEAP_FREES, 1);
}
