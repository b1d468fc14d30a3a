/* SPDX-License-Identifier: MIT */

#include "next.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

void *
next_lookup(const char *name)
{
   /* A GL layer may wrap dlsym. RTLD_NEXT would then count from the layer and lead back here. */
   void *(*lookup)(void *, const char *) = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
   void *address = lookup ? lookup(RTLD_NEXT, name) : NULL;

   if (!address) {
      fprintf(stderr, "fake-amdgpu: cannot find %s; glibc 2.34 or later is needed\n", name);
      abort();
   }
   return address;
}
