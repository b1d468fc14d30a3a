/* SPDX-License-Identifier: MIT */

/* GL_AMD_performance_monitor for a GL implementation or an engine to embed: make one of these
 * contexts beside each GL context, make them current together, and hand out the entry points.
 * docs/embedding.md has an example.
 */
#ifndef GLPERFMON_FRONTEND_H
#define GLPERFMON_FRONTEND_H

#include <glperfmon/backend.h>
#include <glperfmon/dispatch.h>

#ifdef __cplusplus
extern "C" {
#endif

struct glperfmon_context;

struct glperfmon_context_info {
   size_t size; /* sizeof(struct glperfmon_context_info) */

   /* NULL-terminated, in the order that their groups are listed. The list is copied. */
   const struct glperfmon_backend *const *backends;

   /* The services that backends get, copied. NULL gives them only a log to standard error. */
   const struct glperfmon_host *host;

   /* Optional. A call has raised the GL error `error`, and has changed nothing. With GL_NO_ERROR
    * it is a notice for the debug output: a read failed. `message` lasts for the call. */
   void (*report)(void *data, GLenum error, const char *message);
   void *data;
};

/* The built-in backends, with the plug-ins that GLPERFMON_BACKENDS names. The list lasts for
 * ever and is never NULL. */
GLPERFMON_EXPORT const struct glperfmon_backend *const *glperfmon_default_backends(void);

/* The built-in backend of this name, or NULL. */
GLPERFMON_EXPORT const struct glperfmon_backend *glperfmon_builtin_backend(const char *name);

/* Returns NULL with errno set: ENOMEM, or EINVAL for a bad `info` or an incomplete backend. */
GLPERFMON_EXPORT struct glperfmon_context *
glperfmon_context_create(const struct glperfmon_context_info *info);

/* Frees the context and its monitors, and calls no GL function. It must not be current on
 * another thread. Accepts NULL. */
GLPERFMON_EXPORT void glperfmon_context_destroy(struct glperfmon_context *context);

/* Chooses the context that this thread's calls go to. With NULL they do nothing. A context is
 * current on one thread at a time. */
GLPERFMON_EXPORT void glperfmon_make_current(struct glperfmon_context *context);

/* The 11 entry points. The table lasts for ever. */
GLPERFMON_EXPORT const struct glperfmon_dispatch *glperfmon_get_dispatch(void);

/* One entry point by its GL name ("glBeginPerfMonitorAMD"), or NULL. */
GLPERFMON_EXPORT glperfmon_proc glperfmon_get_proc_address(const char *name);

#ifdef __cplusplus
}
#endif

#endif
