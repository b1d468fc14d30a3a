/* SPDX-License-Identifier: MIT */

/* The part of an EGL set-up that depends on the window system. */
#ifndef CLIENTS_PLATFORM_H
#define CLIENTS_PLATFORM_H

#include <EGL/egl.h>
#include <EGL/eglext.h>

extern const EGLint platform_surface_type;

EGLDisplay platform_get_display(void);
EGLSurface platform_create_surface(EGLDisplay display, EGLConfig config);

#endif
