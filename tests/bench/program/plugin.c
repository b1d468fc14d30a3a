/* SPDX-License-Identifier: MIT */

/* A plug-in whose NUM_COUNTERS counters, plugin-0 and on, each do what draw-calls does. */
#include <glperfmon/backend.h>
#include <stdio.h>
#include <stdlib.h>

#define GROUP_SIZE 250
#define NUM_GROUPS ((NUM_COUNTERS + GROUP_SIZE - 1) / GROUP_SIZE)

struct query {
   unsigned num_counters;
   struct {
      const uint64_t *tally;
      uint64_t value;
   } counters[];
};

static char group_names[NUM_GROUPS][24], counter_names[NUM_COUNTERS][16];

static int
describe_group(void *screen, unsigned index, struct glperfmon_query_group_info *info)
{
   if (!info)
      return NUM_GROUPS;
   if (index >= NUM_GROUPS)
      return 0;

   info->name = group_names[index];
   info->description = "Copies of draw-calls.";
   return 1;
}

static int
describe_counter(void *screen, unsigned index, struct glperfmon_query_info *info)
{
   if (!info)
      return NUM_COUNTERS;
   if (index >= NUM_COUNTERS)
      return 0;

   info->name = counter_names[index];
   info->description = "Calls that draw.";
   info->max_value.u64 = UINT64_MAX;
   info->type = GLPERFMON_TYPE_UINT64;
   info->result_type = GLPERFMON_RESULT_CUMULATIVE;
   info->group_id = index / GROUP_SIZE;
   return 1;
}

static void *
create_batch_query(void *context, unsigned num_queries, const unsigned *queries)
{
   const struct glperfmon_host *host = context;
   const uint64_t *tally = host->find_tally ? host->find_tally(host, "draw-calls") : NULL;
   struct query *query =
      tally ? calloc(1, sizeof(*query) + num_queries * sizeof(*query->counters)) : NULL;

   while (query && query->num_counters < num_queries)
      query->counters[query->num_counters++].tally = tally;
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

   for (unsigned i = 0; i < query->num_counters; i++)
      query->counters[i].value = *query->counters[i].tally;
   return true;
}

static void
end_query(void *context, void *handle)
{
   struct query *query = handle;

   for (unsigned i = 0; i < query->num_counters; i++)
      query->counters[i].value = *query->counters[i].tally - query->counters[i].value;
}

static bool
get_query_result(void *context, void *handle, bool wait, struct glperfmon_result *results)
{
   const struct query *query = handle;

   for (unsigned i = 0; i < query->num_counters; i++) {
      results[i].value.u64 = query->counters[i].value;
      results[i].valid = true;
   }
   return true;
}

/* A driver's names would be constant data, so the benchmark leaves this out of a listing's time. */
__attribute__((constructor)) static void
make_names(void)
{
   for (int i = 0; i < NUM_GROUPS; i++)
      snprintf(group_names[i], sizeof(*group_names), "plugin-group-%d", i);
   for (int i = 0; i < NUM_COUNTERS; i++)
      snprintf(counter_names[i], sizeof(*counter_names), "plugin-%d", i);
}

const struct glperfmon_backend *
glperfmon_backend_entry(unsigned host_version)
{
   static const struct glperfmon_backend backend = {
      .version = GLPERFMON_BACKEND_VERSION,
      .name = "plugin",
      .get_driver_query_group_info = describe_group,
      .get_driver_query_info = describe_counter,
      .create_batch_query = create_batch_query,
      .destroy_query = destroy_query,
      .begin_query = begin_query,
      .end_query = end_query,
      .get_query_result = get_query_result,
   };

   return &backend;
}
