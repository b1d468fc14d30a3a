/* SPDX-License-Identifier: MIT */
#ifndef BACKENDS_REGISTRY_H
#define BACKENDS_REGISTRY_H

#include <glperfmon/backend.h>

/* NULL-terminated, in the order that their groups are listed. */
extern const struct glperfmon_backend *const builtin_backends[];

/* The backend that passes on the GL driver's own counters, or NULL. It comes after all that
 * measure, plug-ins too, though the frontend shows a program its groups first. */
const struct glperfmon_backend *registry_driver_backend(void);

/* A plug-in of formulas alone comes last of all, so that it can use the driver's counters. */
bool registry_puts_last(const struct glperfmon_backend *plugin);

#endif
