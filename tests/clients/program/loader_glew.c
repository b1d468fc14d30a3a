/* SPDX-License-Identifier: MIT */

/* GLEW leaves a function NULL unless it finds its extension listed. */
#include <GL/glew.h>

#include <GL/glx.h>

#include "functions.h"
#include "setup.h"

void *
loader_find(const char *name)
{
   GLX_FUNCTIONS(RETURN_IF_NAMED)

   if (!GLEW_VERSION_2_0)
      REQUIRE(glewInit() == GLEW_OK);
   CORE_FUNCTIONS(RETURN_IF_NAMED)
   EXTENSION_FUNCTIONS(RETURN_IF_NAMED)
   return NULL;
}
