/* SPDX-License-Identifier: MIT */

/* Links what the libraries export, and asks the window system for the rest. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/gl.h>
#ifdef USE_GLX
#include <GL/glx.h>
#endif

#include "functions.h"
#include "setup.h"

void *
loader_find(const char *name)
{
   CORE_FUNCTIONS(RETURN_IF_NAMED)
#ifdef USE_GLX
   GLX_FUNCTIONS(RETURN_IF_NAMED)
   return (void *)glXGetProcAddress((const GLubyte *)name);
#else
   EGL_FUNCTIONS(RETURN_IF_NAMED)
   return (void *)eglGetProcAddress(name);
#endif
}
