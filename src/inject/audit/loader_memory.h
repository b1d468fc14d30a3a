/* SPDX-License-Identifier: MIT */

/* With any audit library, the loader misuses the program's allocator in two ways:
 *
 * - It calls calloc() before libc is ready. That aborts Blender, whose jemalloc starts a thread.
 * - If more than 14 libraries have thread-local storage, it grows the main thread's table of them
 *   with its own start-up allocator, and later hands that memory to realloc(): glibc's bug 32412.
 *
 * The loader looks both functions up as dlsym() does, so we can stand in for them. */
#ifndef INJECT_AUDIT_LOADER_MEMORY_H
#define INJECT_AUDIT_LOADER_MEMORY_H

#include <stdint.h>

/* The address to give for a symbol that is looked up during start-up. */
uintptr_t loader_memory_stand_in_for(const char *name, uintptr_t real);

void loader_memory_end_startup(void);

#endif
