/* SPDX-License-Identifier: MIT */
#ifndef INJECT_GL_EGL_H
#define INJECT_GL_EGL_H

#define EGL_EGLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "inject/gl/vendor.h"

/* For the hooks. */
#define EGL_KEY(handle) ((struct context_key){vendor, display, handle})
#define EGL_BINDING ((struct binding){display, (uintptr_t)draw, (uintptr_t)read})
#define egl_is_no_error(attributes)                                                                \
   attributes_enable(attributes, EGL_NONE, EGL_CONTEXT_OPENGL_NO_ERROR_KHR)

extern struct vendor egl_vendors[MAX_VENDORS];

#endif
