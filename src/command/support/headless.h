/* SPDX-License-Identifier: MIT */

/* A GL context of the command's own, that needs no display. */
#ifndef COMMAND_SUPPORT_HEADLESS_H
#define COMMAND_SUPPORT_HEADLESS_H

#include <glperfmon/backend.h>

#define DEFAULT_DEVICE (-1)

/* Makes a context current for the rest of the process, on one of EGL's devices by its index or on
 * the default GPU. Returns NULL, or why it cannot. */
const char *headless_make_context(bool gles, int device);

/* These two need that call first. */
glperfmon_proc headless_get_proc(const char *name);
int headless_count_devices(void);

/* Makes a context on the default GPU, and fills in the services that the layer would give backends
 * in it. Returns NULL, or why there is no context and so no services. */
const char *headless_start(bool gles, struct glperfmon_host *host);

#endif
