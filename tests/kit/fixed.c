/* SPDX-License-Identifier: MIT */

/* A plug-in whose counters always read as their `source`. */
#include <stdlib.h>
#include <string.h>

#include "fixed_counters.h"

struct fixed_sample {
   enum glperfmon_query_type type;
};

struct query {
   unsigned num_counters;
   unsigned counters[];
};

bool
fixed_read_source(const struct fixed_sample *sample, unsigned source, union glperfmon_value *value)
{
   switch (sample->type) {
   case GLPERFMON_TYPE_UINT64:
   case GLPERFMON_TYPE_BYTES:
   case GLPERFMON_TYPE_MICROSECONDS:
   case GLPERFMON_TYPE_HZ:
      value->u64 = (uint64_t)source << 32; /* so that a lost upper half shows */
      break;
   case GLPERFMON_TYPE_UINT:
      value->u32 = source;
      break;
   default:
      value->f = (float)source;
   }
   return true;
}

bool
fixed_read_nothing(const struct fixed_sample *sample, unsigned source, union glperfmon_value *value)
{
   return false;
}

static int
describe(void *screen, unsigned index, struct glperfmon_query_info *info)
{
   int found = fixed_get_driver_query_info(screen, index, info);

   if (info && index == FIXED_QUERY_ABSENT)
      info->unavailable = "it never is";
   return found;
}

static void *
create_batch_query(void *context, unsigned num_queries, const unsigned *queries)
{
   struct query *query = malloc(sizeof(*query) + num_queries * sizeof(*queries));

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
begin_query(void *context, void *query)
{
   return true;
}

static void
end_query(void *context, void *query)
{
}

static bool
get_query_result(void *context, void *handle, bool wait, struct glperfmon_result *results)
{
   const struct query *query = handle;

   for (unsigned i = 0; i < query->num_counters; i++) {
      unsigned index = query->counters[i];

      results[i] = fixed_read(&(struct fixed_sample){fixed_queries[index].type}, index);
   }
   return true;
}

const struct glperfmon_backend *
glperfmon_backend_entry(unsigned host_version)
{
   static const struct glperfmon_backend backend = {
      .version = GLPERFMON_BACKEND_VERSION,
      .name = "fixed",
      .get_driver_query_group_info = fixed_get_driver_query_group_info,
      .get_driver_query_info = describe,
      .create_batch_query = create_batch_query,
      .destroy_query = destroy_query,
      .begin_query = begin_query,
      .end_query = end_query,
      .get_query_result = get_query_result,
   };

   return &backend;
}
