/* SPDX-License-Identifier: MIT */
#include "inject/audit/libc.h"

#include <stddef.h>

#define SMALLEST_PAGE ((uintptr_t)4096)

const struct link_map *program_libc;

const char *
skip_prefix(const char *text, const char *prefix)
{
   for (; *prefix; prefix++) {
      if (*text++ != *prefix)
         return NULL;
   }
   return text;
}

bool
equal(const char *a, const char *b)
{
   const char *rest = skip_prefix(a, b);

   return rest && !*rest;
}

ElfW(Addr) dynamic_value(const struct link_map *library, ElfW(Sxword) tag)
{
   for (const ElfW(Dyn) *entry = library->l_ld; entry && entry->d_tag != DT_NULL; entry++) {
      if (entry->d_tag == tag)
         return entry->d_un.d_ptr;
   }
   return 0;
}

static const void *
dynamic_table(const struct link_map *library, ElfW(Sxword) tag)
{
   ElfW(Addr) address = dynamic_value(library, tag);

   /* Where the dynamic section is read-only, the loader leaves offsets in it. */
   return (const void *)(address && address < library->l_addr ? address + library->l_addr
                                                              : address);
}

/* The header is at l_addr only in a library that is linked for address 0. Linkers put it on the
 * page of the first of these tables, unless a tool such as patchelf has moved them. */
const ElfW(Ehdr) * elf_header(const struct link_map *library)
{
   static const ElfW(Sxword) tags[] = {DT_HASH, DT_GNU_HASH, DT_SYMTAB};

   for (size_t i = 0; i < sizeof(tags) / sizeof(*tags); i++) {
      const char *page =
         (const char *)((uintptr_t)dynamic_table(library, tags[i]) & -SMALLEST_PAGE);

      if (page && skip_prefix(page, ELFMAG))
         return (const ElfW(Ehdr) *)page;
   }
   return (const ElfW(Ehdr) *)library->l_addr;
}

void *
libc_function(const char *name)
{
   const uint32_t *table = dynamic_table(program_libc, DT_GNU_HASH);
   const ElfW(Sym) *symbols = dynamic_table(program_libc, DT_SYMTAB);
   const char *strings = dynamic_table(program_libc, DT_STRTAB);
   uint32_t hash = 5381;

   if (!table || !symbols || !strings)
      return NULL;
   for (const char *c = name; *c; c++)
      hash = hash * 33 + *c;

   uint32_t num_buckets = table[0], first_hashed = table[1], bloom_words = table[2];
   const uint32_t *buckets = (const uint32_t *)((const ElfW(Addr) *)&table[4] + bloom_words);
   const uint32_t *chain = buckets + num_buckets;

   for (uint32_t i = buckets[hash % num_buckets]; i >= first_hashed; i++) {
      if (equal(strings + symbols[i].st_name, name))
         return (void *)(program_libc->l_addr + symbols[i].st_value);
      if (chain[i - first_hashed] & 1)
         break;
   }
   return NULL;
}
