/* SPDX-License-Identifier: MIT */

/* Links no GL library: opens one, privately unless USE_GLOBAL is defined. */
#include <dlfcn.h>

#include "setup.h"

#ifdef USE_GLX
#define LIBRARY "libGL.so.1"
#define GET_PROC_ADDRESS "glXGetProcAddressARB"
#else
#define LIBRARY "libEGL.so.1"
#define GET_PROC_ADDRESS "eglGetProcAddress"
#endif

#ifdef USE_GLOBAL
#define SCOPE RTLD_GLOBAL
#else
#define SCOPE RTLD_LOCAL
#endif

static void *library;

void *
loader_find(const char *name)
{
   if (!library)
      library = dlopen(LIBRARY, RTLD_LAZY | SCOPE);
   REQUIRE(library);

   void *(*get_proc_address)(const char *) = dlsym(library, GET_PROC_ADDRESS);
   void *exported = dlsym(library, name);
   return exported ? exported : get_proc_address(name);
}

void
loader_unload(void)
{
   REQUIRE(dlclose(library) == 0 && !dlopen(LIBRARY, RTLD_LAZY | RTLD_NOLOAD));
   library = NULL;
}
