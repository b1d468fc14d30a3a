/* SPDX-License-Identifier: MIT */

/* The way in, named by LD_AUDIT. libglvnd chooses and loads its vendors as it always does. When it
 * then looks up a vendor's main function, the dynamic loader lets us answer with one that has the
 * layer wrap that vendor. No search path or vendor variable is involved, so none can be lost.
 *
 * Every child process loads this file, into a namespace of its own. It uses no C library, since a
 * second copy would cost more memory than all the rest of glperfmon.
 */
#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#include "layer/entry.h"

static const struct link_map *program_libc, *opencl_loader;

/* A vendor that wraps another may keep the function that it looked up, so each has a stand-in of
 * its own. The loader holds its lock during a look-up. The oldest slot is reused. */
#define NUM_SLOTS 8
static struct {
   vendor_main *real;
   const char *wrapper_name;
} mains[NUM_SLOTS];

static bool
equal(const char *a, const char *b)
{
   for (; *a && *a == *b; a++)
      b++;
   return *a == *b;
}

static const void *
libc_section(ElfW(Sxword) tag)
{
   const ElfW(Dyn) *entry = program_libc->l_ld;

   while (entry->d_tag != tag && entry->d_tag != DT_NULL)
      entry++;
   if (entry->d_tag == DT_NULL)
      return NULL;

   /* Where the dynamic section is read-only, the loader leaves offsets in it. */
   ElfW(Addr) address = entry->d_un.d_ptr;
   return (const void *)(address < program_libc->l_addr ? address + program_libc->l_addr : address);
}

static void *
libc_function(const char *name)
{
   const uint32_t *table = libc_section(DT_GNU_HASH);
   const ElfW(Sym) *symbols = libc_section(DT_SYMTAB);
   const char *strings = libc_section(DT_STRTAB);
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

#define LIBC(function) ((__typeof__(&(function)))libc_function(#function))

static vendor_wrapper *
find_wrapper(const char *name)
{
   if (!program_libc || !LIBC(dlmopen))
      return NULL;

   void *layer = LIBC(dlmopen)(LM_ID_BASE, "$ORIGIN/" LAYER_LIBRARY, RTLD_LAZY);
   if (layer)
      return (vendor_wrapper *)LIBC(dlsym)(layer, name);

   LIBC(dprintf)(STDERR_FILENO, "glperfmon: %s\n", LIBC(dlerror)());
   return NULL;
}

static int
run_main(vendor_main *real, const char *wrapper_name, uint32_t version, const void *exports,
         void *vendor, void *imports)
{
   vendor_wrapper *wrap = find_wrapper(wrapper_name);

   return wrap ? wrap(real, version, exports, vendor, imports)
               : real(version, exports, vendor, imports);
}

#define FOR_EACH_SLOT(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7)

#define DEFINE_STAND_IN(slot)                                                                      \
   static int stand_in_##slot(uint32_t version, const void *exports, void *vendor, void *imports)  \
   {                                                                                               \
      return run_main(mains[slot].real, mains[slot].wrapper_name, version, exports, vendor,        \
                      imports);                                                                    \
   }
FOR_EACH_SLOT(DEFINE_STAND_IN)

#define LIST_STAND_IN(slot) stand_in_##slot,

static uintptr_t
stand_in_for(uintptr_t real, const char *wrapper_name)
{
   static vendor_main *const stand_ins[NUM_SLOTS] = {FOR_EACH_SLOT(LIST_STAND_IN)};
   static unsigned num_taken;
   unsigned slot = 0;

   while (slot < NUM_SLOTS && (uintptr_t)mains[slot].real != real)
      slot++;
   if (slot == NUM_SLOTS)
      slot = num_taken++ % NUM_SLOTS;

   mains[slot].real = (vendor_main *)real;
   mains[slot].wrapper_name = wrapper_name;
   return (uintptr_t)stand_ins[slot];
}

static bool
has_string(const struct link_map *library, const char *string, size_t size)
{
   const ElfW(Ehdr) *header = (const ElfW(Ehdr) *)library->l_addr;
   const ElfW(Phdr) *segment = (const ElfW(Phdr) *)(library->l_addr + header->e_phoff);

   for (unsigned i = 0; i < header->e_phnum; i++, segment++) {
      const char *bytes = (const char *)(library->l_addr + segment->p_vaddr);

      if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_R))
         continue;
      for (size_t at = 0; at + size <= segment->p_filesz; at++) {
         if (equal(string, bytes + at))
            return true;
      }
   }
   return false;
}

/* Runs when the loader opens a driver, so a program that only links OpenCL hears nothing. A loader
 * that has layers has the name of their variable. */
static void
check_opencl_loader(void)
{
   static const char variable[] = "OPENCL_LAYERS";

   if (program_libc && opencl_loader->l_addr &&
       !has_string(opencl_loader, variable, sizeof(variable))) {
      LIBC(dprintf)
      (STDERR_FILENO,
       "glperfmon: OpenCL is not measured: %s has no support for layers; "
       "use ocl-icd 2.3 or later in its place\n",
       opencl_loader->l_name);
   }
   opencl_loader = NULL;
}

LAYER_EXPORT unsigned
la_version(unsigned version)
{
   return version < LAV_CURRENT ? version : LAV_CURRENT;
}

/* BINDTO with no BINDFROM anywhere reports look-ups by name, and leaves ordinary calls alone. */
LAYER_EXPORT unsigned
la_objopen(struct link_map *map, Lmid_t namespace, uintptr_t *cookie)
{
   const char *file = map->l_name;

   if (namespace != LM_ID_BASE)
      return 0;

   for (const char *c = file; *c; c++) {
      if (*c == '/')
         file = c + 1;
   }
   if (equal(file, LIBC_SO))
      program_libc = map;
#ifdef WITH_OPENCL
   if (equal(file, "libOpenCL.so.1") || equal(file, "libOpenCL.so"))
      opencl_loader = map;
#endif
   return LA_FLG_BINDTO;
}

#if __ELF_NATIVE_CLASS == 64
#define la_symbind la_symbind64
#else
#define la_symbind la_symbind32
#endif

LAYER_EXPORT uintptr_t
la_symbind(ElfW(Sym) * symbol, unsigned index, uintptr_t *from, uintptr_t *to, unsigned *flags,
           const char *name)
{
   if (equal(name, "__glx_Main"))
      return stand_in_for(symbol->st_value, "glperfmon_wrap_glx");
   if (equal(name, "__egl_Main"))
      return stand_in_for(symbol->st_value, "glperfmon_wrap_egl");
   if (*from == (uintptr_t)opencl_loader && equal(name, "clGetExtensionFunctionAddress"))
      check_opencl_loader();
   return symbol->st_value;
}
