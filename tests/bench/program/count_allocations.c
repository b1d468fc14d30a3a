/* SPDX-License-Identifier: MIT */

/* Preloaded, it counts the allocations of each thread. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

#define EXPORT __attribute__((visibility("default")))

EXPORT int64_t count_allocations(void);

static _Thread_local int64_t allocations __attribute__((tls_model("initial-exec")));

int64_t
count_allocations(void)
{
   return allocations;
}

#define COUNT_AND_CALL(function, ...)                                                              \
   static __typeof__(function) *next;                                                              \
   if (!next)                                                                                      \
      next = dlsym(RTLD_NEXT, #function);                                                          \
   allocations++;                                                                                  \
   return next(__VA_ARGS__)

EXPORT void *
malloc(size_t size)
{
   COUNT_AND_CALL(malloc, size);
}

EXPORT void *
calloc(size_t nmemb, size_t size)
{
   COUNT_AND_CALL(calloc, nmemb, size);
}

EXPORT void *
realloc(void *ptr, size_t size)
{
   COUNT_AND_CALL(realloc, ptr, size);
}

EXPORT void *
aligned_alloc(size_t alignment, size_t size)
{
   COUNT_AND_CALL(aligned_alloc, alignment, size);
}

EXPORT int
posix_memalign(void **memptr, size_t alignment, size_t size)
{
   COUNT_AND_CALL(posix_memalign, memptr, alignment, size);
}

/* AddressSanitizer comes before us and keeps the calls above to itself, but it has hooks. */
__attribute__((weak)) int install_sanitizer_hooks(
   void (*on_malloc)(const void *, size_t),
   void (*on_free)(const void *)) __asm__("__sanitizer_install_malloc_and_free_hooks");

static void
note_malloc(const void *pointer, size_t size)
{
   allocations++;
}

static void
note_free(const void *pointer)
{
}

__attribute__((constructor)) static void
hook_sanitizer(void)
{
   if (install_sanitizer_hooks)
      install_sanitizer_hooks(note_malloc, note_free);
}
