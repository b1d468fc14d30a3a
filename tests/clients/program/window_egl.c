/* SPDX-License-Identifier: MIT */

/* Desktop GL, or GLES 2 if USE_GLES is defined. */
#include "platform.h"
#include "setup.h"

#ifdef USE_GLES
enum {
   API = EGL_OPENGL_ES_API,
   API_BIT = EGL_OPENGL_ES2_BIT
};
#else
enum {
   API = EGL_OPENGL_API,
   API_BIT = EGL_OPENGL_BIT
};
#endif

static EGLDisplay display;
static EGLSurface surface;

void
window_open(void)
{
   const EGLint kind[] = {EGL_SURFACE_TYPE, platform_surface_type, EGL_RENDERABLE_TYPE, API_BIT,
                          EGL_NONE};
   const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
   EGLConfig config;
   EGLint count;

   display = platform_get_display();
   REQUIRE(FIND(eglInitialize)(display, NULL, NULL) && FIND(eglBindAPI)(API));
   REQUIRE(FIND(eglChooseConfig)(display, kind, &config, 1, &count) && count == 1);

   EGLContext context = FIND(eglCreateContext)(display, config, EGL_NO_CONTEXT, version);
   surface = platform_create_surface(display, config);
   REQUIRE(context && surface && FIND(eglMakeCurrent)(display, surface, surface, context));

   /* The surface is never shown, so a compositor would never ask for its next frame. */
   FIND(eglSwapInterval)(display, 0);
}

void
window_swap(void)
{
   REQUIRE(FIND(eglSwapBuffers)(display, surface));
}

void
window_close(void)
{
   REQUIRE(FIND(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT));
   REQUIRE(FIND(eglTerminate)(display));
}
