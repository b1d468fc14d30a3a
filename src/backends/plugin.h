/* SPDX-License-Identifier: MIT */

/* Loads one plug-in. Each step returns NULL, having filled in `refusal`, when it cannot go on. */
#ifndef BACKENDS_PLUGIN_H
#define BACKENDS_PLUGIN_H

#include <glperfmon/backend.h>

typedef __typeof__(glperfmon_backend_entry) plugin_entry;

struct plugin_refusal {
   char cause[512];
};

/* The library is never unloaded: its constructors may have started a thread. */
plugin_entry *plugin_open(const char *path, struct plugin_refusal *refusal);

/* `others` is the NULL-terminated list of backends whose names are taken. */
const struct glperfmon_backend *plugin_negotiate(plugin_entry *entry,
                                                 const struct glperfmon_backend *const *others,
                                                 struct plugin_refusal *refusal);

#endif
