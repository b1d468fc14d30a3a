/* SPDX-License-Identifier: MIT */

/* A whole plug-in. Nothing here changes when a counter is added. */
#include <stdlib.h>
#include <string.h>

#include "rusage_counters.h"
#include "sample.h"

struct query {
   struct rusage_sample sample;
   unsigned num_counters;
   unsigned counters[];
};

static void *
create_batch_query(void *context, unsigned num_queries, const unsigned *queries)
{
   struct query *query = calloc(1, sizeof(*query) + num_queries * sizeof(*queries));

   if (query) {
      query->num_counters = num_queries;
      memcpy(query->counters, queries, num_queries * sizeof(*queries));
   }
   return query;
}

static void
destroy_query(void *context, void *query)
{
   free(query);
}

static bool
begin_query(void *context, void *handle)
{
   struct query *query = handle;

   return getrusage(RUSAGE_SELF, &query->sample.begin) == 0;
}

static void
end_query(void *context, void *handle)
{
   struct query *query = handle;

   getrusage(RUSAGE_SELF, &query->sample.end);
}

static bool
get_query_result(void *context, void *handle, bool wait, struct glperfmon_result *results)
{
   const struct query *query = handle;

   for (unsigned i = 0; i < query->num_counters; i++)
      results[i] = rusage_read(&query->sample, query->counters[i]);
   return true;
}

const struct glperfmon_backend *
glperfmon_backend_entry(unsigned host_version)
{
   static const struct glperfmon_backend backend = {
      .version = GLPERFMON_BACKEND_VERSION,
      .name = "rusage",
      .get_driver_query_group_info = rusage_get_driver_query_group_info,
      .get_driver_query_info = rusage_get_driver_query_info,
      .create_batch_query = create_batch_query,
      .destroy_query = destroy_query,
      .begin_query = begin_query,
      .end_query = end_query,
      .get_query_result = get_query_result,
   };

   return &backend;
}
