/* SPDX-License-Identifier: MIT */
#include <X11/Xlib.h>

#include "platform.h"
#include "setup.h"

const EGLint platform_surface_type = EGL_WINDOW_BIT;

static Display *x_display;

EGLDisplay
platform_get_display(void)
{
   x_display = XOpenDisplay(NULL);
   REQUIRE(x_display);
   return FIND(eglGetPlatformDisplay)(EGL_PLATFORM_X11_KHR, x_display, NULL);
}

EGLSurface
platform_create_surface(EGLDisplay display, EGLConfig config)
{
   Window window = XCreateSimpleWindow(x_display, DefaultRootWindow(x_display), 0, 0, WINDOW_SIZE,
                                       WINDOW_SIZE, 0, 0, 0);

   XSync(x_display, False);
   return FIND(eglCreateWindowSurface)(display, config, window, NULL);
}
