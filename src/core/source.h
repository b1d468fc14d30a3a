/* SPDX-License-Identifier: MIT */

/* One backend as one context uses it: opens it when first needed, and supplies the defaults of
 * its optional hooks. */
#ifndef CORE_SOURCE_H
#define CORE_SOURCE_H

#include <glperfmon/backend.h>

struct source {
   const struct glperfmon_backend *backend;
   void *screen;
   void *context; /* NULL until it is open */
   bool failed;
};

/* The name of a required member that `backend` lacks, or NULL. */
const char *backend_missing_member(const struct glperfmon_backend *backend);

/* Tries once, and says so when that fails. */
bool source_open(struct source *source, const struct glperfmon_host *host);
void source_close(struct source *source);

unsigned source_num_groups(const struct source *source);
unsigned source_num_queries(const struct source *source);

/* These return what is wrong with the backend's answer, or NULL. */
const char *source_describe_group(const struct source *source, unsigned index,
                                  struct glperfmon_query_group_info *info);
const char *source_describe_query(const struct source *source, unsigned index,
                                  struct glperfmon_query_info *info);

#endif
