/* SPDX-License-Identifier: MIT */

/* Which backends there are, and in what order their groups are listed. */
#include <glperfmon/frontend.h>
#include <string.h>

/* BUILTIN_BACKENDS comes from meson.build. */
#define BACKEND(name) extern const struct glperfmon_backend name##_backend;
BUILTIN_BACKENDS
#undef BACKEND

#define BACKEND(name) &name##_backend,
static const struct glperfmon_backend *const builtin[] = {BUILTIN_BACKENDS NULL};

const struct glperfmon_backend *
glperfmon_builtin_backend(const char *name)
{
   const struct glperfmon_backend *const *backend = builtin;

   while (*backend && strcmp((*backend)->name, name) != 0)
      backend++;
   return *backend;
}

const struct glperfmon_backend *const *
glperfmon_default_backends(void)
{
   return builtin;
}
