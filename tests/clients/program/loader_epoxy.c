/* SPDX-License-Identifier: MIT */

/* libepoxy aborts in a function whose extension it does not find listed. */
#include <epoxy/glx.h>

#include "functions.h"
#include "setup.h"

void *
loader_find(const char *name)
{
   GLX_FUNCTIONS(RETURN_IF_NAMED)
   CORE_FUNCTIONS(RETURN_IF_NAMED)
   EXTENSION_FUNCTIONS(RETURN_IF_NAMED)
   return NULL;
}
