/* SPDX-License-Identifier: MIT */

/* The api group: differences of the tallies that the host keeps of GL calls. */
#include <stdlib.h>

#include "api_counters.h"

struct api_counter {
   const uint64_t *tally;
   bool is_level;
   const uint64_t *unseen; /* while this is above 0, a count of 0 says nothing */
   uint64_t value;         /* the tally at Begin, and from End the difference */
};

struct api_query {
   unsigned watches; /* 1 if it counts bytes or time, which cost the hooks something to keep */
   unsigned num_counters;
   struct api_counter counters[];
};

static int
api_describe(void *screen, unsigned index, struct glperfmon_query_info *info)
{
   const struct glperfmon_host *host = screen;
   int found = api_get_driver_query_info(screen, index, info);

   if (info && found &&
       !(host->find_tally && host->tally_watchers && host->find_tally(host, info->name)))
      info->unavailable = "it needs a GL context whose calls are hooked";
   return found;
}

static void *
api_create_batch_query(void *context, unsigned num_queries, const unsigned *queries)
{
   const struct glperfmon_host *host = context;
   struct api_query *query = calloc(1, sizeof(*query) + num_queries * sizeof(*query->counters));

   for (unsigned i = 0; query && i < num_queries; i++) {
      const struct glperfmon_query_info *info = &api_queries[queries[i]];

      query->counters[query->num_counters++] = (struct api_counter){
         host->find_tally(host, info->name), info->result_type == GLPERFMON_RESULT_LEVEL};
      if (queries[i] == API_QUERY_MAPPED_UPLOAD_BYTES)
         query->counters[i].unseen = host->find_tally(host, "persistent-map-bytes");
      query->watches |= info->unit[0] != '\0';
   }
   return query;
}

static void
api_destroy_query(void *context, void *query)
{
   free(query);
}

static bool
api_begin_query(void *context, void *handle)
{
   const struct glperfmon_host *host = context;
   struct api_query *query = handle;

   *host->tally_watchers += query->watches;
   for (unsigned i = 0; i < query->num_counters; i++)
      query->counters[i].value = query->counters[i].is_level ? 0 : *query->counters[i].tally;
   return true;
}

static void
api_end_query(void *context, void *handle)
{
   const struct glperfmon_host *host = context;
   struct api_query *query = handle;

   *host->tally_watchers -= query->watches;
   for (unsigned i = 0; i < query->num_counters; i++)
      query->counters[i].value =
         __atomic_load_n(query->counters[i].tally, __ATOMIC_RELAXED) - query->counters[i].value;
}

static bool
api_get_query_result(void *context, void *handle, bool wait, struct glperfmon_result *results)
{
   const struct api_query *query = handle;

   for (unsigned i = 0; i < query->num_counters; i++) {
      const struct api_counter *counter = &query->counters[i];

      results[i].value.u64 = counter->value;
      results[i].valid =
         counter->value || !counter->unseen || !__atomic_load_n(counter->unseen, __ATOMIC_RELAXED);
   }
   return true;
}

const struct glperfmon_backend api_backend = {
   .version = GLPERFMON_BACKEND_VERSION,
   .name = "api",
   .get_driver_query_group_info = api_get_driver_query_group_info,
   .get_driver_query_info = api_describe,
   .create_batch_query = api_create_batch_query,
   .destroy_query = api_destroy_query,
   .begin_query = api_begin_query,
   .end_query = api_end_query,
   .get_query_result = api_get_query_result,
};
