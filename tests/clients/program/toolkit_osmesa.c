/* SPDX-License-Identifier: MIT */

/* A GL that does not go through libglvnd. */
#include <GL/osmesa.h>

#include "setup.h"

static OSMesaContext context;

void
window_open(void)
{
   static GLubyte pixels[WINDOW_SIZE][WINDOW_SIZE][4];

   context = OSMesaCreateContext(OSMESA_RGBA, NULL);
   REQUIRE(OSMesaMakeCurrent(context, pixels, GL_UNSIGNED_BYTE, WINDOW_SIZE, WINDOW_SIZE));
}

void
window_swap(void)
{
   glFinish();
}

void
window_close(void)
{
   OSMesaDestroyContext(context);
}

void *
loader_find(const char *name)
{
   return (void *)OSMesaGetProcAddress(name);
}
