/* SPDX-License-Identifier: MIT */

/* A GL context of the command's own, on EGL's default GPU, that needs no display. */
#ifndef COMMAND_SUPPORT_HEADLESS_H
#define COMMAND_SUPPORT_HEADLESS_H

#include <glperfmon/backend.h>

/* Makes the context current, for the rest of the process, and fills in the services that the layer
 * would give backends in it. Returns NULL, or why there is no context and so no services. */
const char *headless_start(bool gles, struct glperfmon_host *host);

#endif
