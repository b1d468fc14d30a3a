/* SPDX-License-Identifier: MIT */
#ifndef FRONTEND_CONTEXT_H
#define FRONTEND_CONTEXT_H

#include <glperfmon/frontend.h>

#include "core/monitor.h"

/* The name of a monitor is its index plus one. */
struct named_monitor {
   struct monitor monitor;
   bool in_use;
   GLuint next_free; /* a name, or 0 */
};

/* To set one up, give it its last three members and zero the rest. */
struct glperfmon_context {
   ARRAY(struct named_monitor) monitors;
   GLuint first_free;
   uint32_t num_free;
   bool has_group_ids;      /* catalog_lead_with() has succeeded */
   struct catalog *catalog; /* borrowed */
   void (*report)(void *data, GLenum error, const char *message);
   void *data;
};

extern FAST_THREAD_LOCAL struct glperfmon_context *frontend_current;

/* Frees the monitors of a context that was set up in place. Call catalog_lose() first. */
void frontend_finish(struct glperfmon_context *ctx);

/* Raises `error`, or gives a notice if it is GL_NO_ERROR. */
COLD void frontend_report(struct glperfmon_context *ctx, GLenum error, const char *format, ...)
   PRINTFLIKE(3, 4);

/* These turn the program's ids into the catalog's, or return false having raised an error in the
 * name of the GL function `caller`. */
bool frontend_require_group(struct glperfmon_context *ctx, const char *caller, GLuint group,
                            uint32_t *id);
bool frontend_require_counter(struct glperfmon_context *ctx, const char *caller, GLuint group,
                              GLuint counter, struct counter_id *id);

#endif
