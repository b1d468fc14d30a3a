/* SPDX-License-Identifier: MIT */
#ifndef UTIL_ARRAY_H
#define UTIL_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A growable array. All zeroes is an empty one, and free(array.items) finishes it. */
#define ARRAY(type)                                                                                \
   struct {                                                                                        \
      type *items; /* NOLINT(bugprone-macro-parentheses): it is a type */                          \
      uint32_t count;                                                                              \
      uint32_t capacity;                                                                           \
   }

/* Makes room for `extra` more items. On failure the array is as it was. */
#define array_reserve(array, extra)                                                                \
   ((array)->capacity - (array)->count >= (extra) ||                                               \
    array_grow(&(array)->items, &(array)->capacity, (uint64_t)(array)->count + (extra),            \
               sizeof(__typeof__(*(array)->items))))

/* Appends a value. Returns false when there is no memory. */
#define array_push(array, ...)                                                                     \
   (array_reserve(array, 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

#define array_foreach(item, array)                                                                 \
   for (__typeof__(*(array)->items) *(item) = (array)->items;                                      \
        (item) && (item) < (array)->items + (array)->count; (item)++)

bool array_grow(void *items_address, uint32_t *capacity, uint64_t needed, size_t item_size);

#endif
