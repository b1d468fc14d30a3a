/* SPDX-License-Identifier: MIT */

/*
 * For the files that define the C library's functions. Each of them starts by undefining
 * _FORTIFY_SOURCE and _FILE_OFFSET_BITS, under which the headers inline or rename those functions.
 */

#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "next.h"
#include "util.h"

_Static_assert(sizeof(long) == 8, "one wrapper serves both foo and foo64");

/* GCC wants an alias to repeat its target's attributes. */
#if __has_attribute(copy)
#define ATTRIBUTES_OF(function) __attribute__((copy(function)))
#else
#define ATTRIBUTES_OF(function)
#endif

/* Exports a function of the same file under another name. */
#define EXPORT_AS(function, symbol)                                                                \
   EXPORT __typeof__(function) alias_of_##symbol __asm__(#symbol) ATTRIBUTES_OF(function)          \
      __attribute__((alias(#function)))

/* Keeps the protection that a fortified caller asked for. */
static inline void
check_capacity(size_t size, size_t capacity)
{
   if (size > capacity) {
      fputs("fake-amdgpu: the caller's buffer is smaller than it claims\n", stderr);
      abort();
   }
}
