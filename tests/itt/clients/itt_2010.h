/* SPDX-License-Identifier: MIT */

/* A static part as they were in 2010: it knows no __itt_api_init, wants __itt_api_version and the
 * groups, and looks up each function by name. */
#ifndef ITT_2010_H
#define ITT_2010_H

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static void *
find_2010(const char *name)
{
   void *collector = dlopen(getenv("INTEL_LIBITTNOTIFY64"), RTLD_LAZY);
   const char *groups = getenv("INTEL_ITTNOTIFY_GROUPS");

   if (!collector || !dlsym(collector, "__itt_api_version") || !groups ||
       strcmp(groups, "all") != 0)
      abort();
   return dlsym(collector, name);
}

/* The arguments have their parameters' types, and every result fits a register. */
#define ITT(name, ...) ((long (*)())find_2010("__itt_" #name))(__VA_ARGS__)
#define NEW_ADDRESS(address) (address)

#endif
