/* SPDX-License-Identifier: MIT */

/* Names that last as long as the process, each under a small number. Nothing here locks or calls
 * malloc(), so it is safe after a fork and inside the program's own allocator. */
#ifndef UTIL_ATOM_H
#define UTIL_ATOM_H

#include <stddef.h>
#include <stdint.h>

#define MAX_ATOMS (1 << 17)
#define MAX_ATOM_PART_LENGTH 255

struct atom {
   struct atom *next;
   void *_Atomic data; /* for the owner of its category */
   const char *category, *domain, *name;
   uint32_t id; /* from 1 */
};

/* A NULL part is an empty one, and a long one is cut. NULL when the table is full. */
struct atom *atom_intern(const char *category, const char *domain, const char *name);

/* NULL if there is none. */
struct atom *atom_find(uint32_t id);

/* Zeroed memory from the same store, which is never freed, or NULL. */
void *atom_allocate(size_t size);

#endif
