/* SPDX-License-Identifier: MIT */

/* The program's allocators. The handle of a heap function is its label. */
#ifndef INJECT_ITT_HEAP_H
#define INJECT_ITT_HEAP_H

#include <stddef.h>

void *itt_heap_function(const char *domain, const char *name);

void itt_heap_begin(const void *function);

/* A NULL `address` means that the allocation failed. */
void itt_heap_allocated(const void *function, const void *address, size_t size);
void itt_heap_freed(const void *function);

#endif
