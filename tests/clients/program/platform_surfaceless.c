/* SPDX-License-Identifier: MIT */
#include "platform.h"
#include "setup.h"

const EGLint platform_surface_type = EGL_PBUFFER_BIT;

EGLDisplay
platform_get_display(void)
{
   return FIND(eglGetPlatformDisplay)(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
}

EGLSurface
platform_create_surface(EGLDisplay display, EGLConfig config)
{
   const EGLint size[] = {EGL_WIDTH, WINDOW_SIZE, EGL_HEIGHT, WINDOW_SIZE, EGL_NONE};

   return FIND(eglCreatePbufferSurface)(display, config, size);
}
