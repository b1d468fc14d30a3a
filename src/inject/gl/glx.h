/* SPDX-License-Identifier: MIT */
#ifndef INJECT_GL_GLX_H
#define INJECT_GL_GLX_H

#define GLX_GLXEXT_PROTOTYPES
#include <GL/glx.h>

#include "inject/gl/vendor.h"

/* For the hooks. A GLX context is the same on every connection, so its key has no display. */
#define GLX_KEY(handle) ((struct context_key){vendor, NULL, handle})
#define glx_is_no_error(attributes)                                                                \
   attributes_enable(attributes, None, GLX_CONTEXT_OPENGL_NO_ERROR_ARB)

extern struct vendor glx_vendors[MAX_VENDORS];

/* tracking_created(), for a context that also ends when its X display is closed. */
void glx_created(struct vendor *vendor, Display *display, GLXContext context, GLXContext share,
                 bool no_error);

#endif
