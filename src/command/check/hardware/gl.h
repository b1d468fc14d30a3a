/* SPDX-License-Identifier: MIT */

/* The self-test calls GL as any program does, so its calls pass through the injected layer. */
#ifndef COMMAND_CHECK_HARDWARE_GL_H
#define COMMAND_CHECK_HARDWARE_GL_H

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include "command/support/headless.h"

#define GL(function) ((__typeof__(&(gl##function)))headless_get_proc("gl" #function))

#endif
