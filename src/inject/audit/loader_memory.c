/* SPDX-License-Identifier: MIT */
#include "inject/audit/loader_memory.h"

#include <stdalign.h>
#include <stddef.h>

#include "inject/audit/libc.h"

/* An entry of glibc's "dynamic thread vector". The first holds how many follow the second. */
struct tls_entry {
   uintptr_t words[2];
};

static void *(*real_calloc)(size_t count, size_t size);
static void *(*real_realloc)(void *old, size_t size);
static const struct tls_entry *first_tls_table;
static bool startup_is_over;

/* The loader takes a few hundred bytes, and never frees them. */
static void *
calloc_for_loader(size_t count, size_t size)
{
   static alignas(max_align_t) char reserve[2048];
   static size_t num_used;
   size_t total;

   if (startup_is_over || __builtin_mul_overflow(count, size, &total) ||
       total > sizeof(reserve) - num_used)
      return real_calloc(count, size);

   void *memory = reserve + num_used;
   num_used += (total + alignof(max_align_t) - 1) & -alignof(max_align_t);
   return memory;
}

static void *
realloc_for_loader(void *old, size_t size)
{
   if (!old || old != first_tls_table)
      return real_realloc(old, size);

   /* `volatile` keeps the compiler from calling memcpy(), which we do not have. */
   const volatile struct tls_entry *entries = first_tls_table;
   struct tls_entry *table = real_realloc(NULL, size);

   for (size_t i = 0; table && i < entries->words[0] + 2; i++)
      table[i] = entries[i];
   return table;
}

uintptr_t
loader_memory_stand_in_for(const char *name, uintptr_t real)
{
   if (startup_is_over)
      return real;

   if (!real_calloc && equal(name, "calloc")) {
      real_calloc = (__typeof__(real_calloc))real;
      return (uintptr_t)calloc_for_loader;
   }
   if (!real_realloc && equal(name, "realloc")) {
      real_realloc = (__typeof__(real_realloc))real;
      return (uintptr_t)realloc_for_loader;
   }
   return real;
}

/* A thread's control block points at the table's second entry. */
static const struct tls_entry *
find_tls_table(void)
{
#if defined(__x86_64__) || defined(__i386__)
   return ((struct tls_entry **)__builtin_thread_pointer())[1] - 1;
#elif defined(__aarch64__) || defined(__arm__)
   return ((struct tls_entry **)__builtin_thread_pointer())[0] - 1;
#else
   return NULL;
#endif
}

void
loader_memory_end_startup(void)
{
   if (!startup_is_over)
      first_tls_table = find_tls_table();
   startup_is_over = true;
}
