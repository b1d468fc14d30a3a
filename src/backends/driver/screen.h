/* SPDX-License-Identifier: MIT */

/* The groups and counters of a driver that has the extension itself. */
#ifndef DRIVER_SCREEN_H
#define DRIVER_SCREEN_H

#include <glperfmon/backend.h>
#include <glperfmon/dispatch.h>

#include "util/array.h"

struct driver_group {
   GLuint id;
   GLint max_active;
   uint32_t name; /* an offset in `names` */
};

struct driver_counter {
   GLuint id;
   uint32_t group; /* an index */
   uint32_t name;
   enum glperfmon_query_type type;
};

struct driver_screen {
   const struct glperfmon_host *host;
   struct glperfmon_dispatch gl;
   ARRAY(struct driver_group) groups;
   ARRAY(struct driver_counter) counters;
   ARRAY(char) names;
};

void *driver_screen_create(const struct glperfmon_host *host);
void driver_screen_destroy(void *screen);
int driver_describe_group(void *screen, unsigned index, struct glperfmon_query_group_info *info);
int driver_describe_query(void *screen, unsigned index, struct glperfmon_query_info *info);

#endif
