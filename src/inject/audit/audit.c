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

#include "inject/audit/libc.h"
#include "inject/audit/loader_memory.h"
#include "inject/audit/memcheck.h"
#include "inject/audit/static_tls.h"
#include "inject/entry.h"
#include "util/log.h"

static const struct link_map *opencl_loader, *opencl_layer;
static bool opencl_has_driver, opencl_has_layer;

/* A vendor that wraps another may keep the function that it looked up, so each has a stand-in of
 * its own. The loader holds its lock during a look-up. The oldest slot is reused. */
#define NUM_SLOTS 8
static struct {
   vendor_main *real;
   const char *wrapper_name;
} mains[NUM_SLOTS];

static vendor_wrapper *
find_wrapper(const char *name)
{
   if (!program_libc || !LIBC(dlmopen))
      return NULL;

   void *layer = LIBC(dlmopen)(LM_ID_BASE, "$ORIGIN/" LAYER_LIBRARY, RTLD_LAZY);
   if (layer)
      return (vendor_wrapper *)LIBC(dlsym)(layer, name);

   const char *failure = LIBC(dlerror)();
   if (log_is_harmless(LIBC(poll)))
      LIBC(dprintf)(STDERR_FILENO, "glperfmon: %s\n", failure);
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

LAYER_EXPORT unsigned
la_version(unsigned version)
{
   return version < LAV_CURRENT ? version : LAV_CURRENT;
}

/* With LA_FLG_BINDTO on every library and LA_FLG_BINDFROM on none, the loader tells us of each
 * dlsym(), and leaves ordinary calls between libraries alone. */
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
   static_tls_note_library(map);
#ifdef WITH_OPENCL
   if (equal(file, "libOpenCL.so.1") || equal(file, "libOpenCL.so"))
      opencl_loader = map;
   if (equal(file, OPENCL_LIBRARY))
      opencl_layer = map;
#endif
   return LA_FLG_BINDTO;
}

LAYER_EXPORT unsigned
la_objclose(uintptr_t *cookie)
{
   if (*cookie == (uintptr_t)opencl_loader && opencl_has_driver && !opencl_has_layer &&
       program_libc && log_is_harmless(LIBC(poll))) {
      __auto_type print = LIBC(dprintf);

      print(STDERR_FILENO,
            "glperfmon: OpenCL was not measured: %s did not start our layer; "
            "ocl-icd 2.3 or later does, if OPENCL_LAYERS names it\n",
            opencl_loader->l_name);
      opencl_has_driver = false;
   }
   return 0;
}

LAYER_EXPORT void
la_activity(uintptr_t *cookie, unsigned flag)
{
   if (flag == LA_ACT_CONSISTENT && program_libc) {
      static_tls_end_startup();
      loader_memory_end_startup();
   }
}

LAYER_EXPORT void
la_preinit(uintptr_t *cookie)
{
   memcheck_suppress_loader_errors();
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
   opencl_has_driver |=
      *from == (uintptr_t)opencl_loader && equal(name, "clGetExtensionFunctionAddress");
   opencl_has_layer |= *to == (uintptr_t)opencl_layer && skip_prefix(name, "clInitLayer");
   return loader_memory_stand_in_for(name, symbol->st_value);
}
