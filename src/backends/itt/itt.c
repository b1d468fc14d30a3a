/* SPDX-License-Identifier: MIT */

/* The itt group: differences of the collector's totals, and the levels of the program's counters.
 */
#include <float.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "backends/itt/collector.h"
#include "util/libraries.h"

static const struct itt_collector *_Atomic collector;
static atomic_int num_active;

struct itt_query {
   bool is_active;
   unsigned num_counters;
   struct itt_reading {
      unsigned index;
      uint64_t at_begin, at_end;
   } readings[];
};

void
itt_backend_attach(const struct itt_collector *attached)
{
   collector = attached;
}

bool
itt_backend_is_counting(void)
{
   return num_active;
}

static uint64_t
total(unsigned query)
{
   return collector ? collector->total(query) : 0;
}

static const struct itt_counter *
own_counter(unsigned index)
{
   return index < ITT_NUM_QUERIES ? NULL : collector->counter(index - ITT_NUM_QUERIES);
}

/* The screen is the reason why nothing can be counted, or an empty string. */
static void *
itt_screen_create(const struct glperfmon_host *host)
{
   const char *library = getenv(ITT_VARIABLE);

   if (!host->has_collectors)
      return "it needs the ITT collector that the glperfmon command gives a program";
   if (library && library[0] && !strstr(library, ITT_LIBRARY))
      return ITT_VARIABLE " names another collector";
   return "";
}

static int
itt_describe(void *screen, unsigned index, struct glperfmon_query_info *info)
{
   const char *reason = screen;
   unsigned count = ITT_NUM_QUERIES + (collector ? collector->num_counters() : 0);

   if (!info || index >= count)
      return info ? 0 : count;

   const struct itt_counter *counter = own_counter(index);
   if (counter) {
      *info = (struct glperfmon_query_info){
         .name = counter->name,
         .description = "A counter of the program's own.",
         .max_value.u64 = UINT64_MAX,
         .result_type = GLPERFMON_RESULT_LEVEL,
      };
      if (counter->is_real) {
         info->type = GLPERFMON_TYPE_FLOAT;
         info->min_value.f = -FLT_MAX;
         info->max_value.f = FLT_MAX;
      }
   } else {
      *info = itt_queries[index];
   }
   info->unavailable = reason[0] ? reason : NULL;
   return 1;
}

static void *
itt_create_batch_query(void *context, unsigned num_queries, const unsigned *queries)
{
   struct itt_query *query = calloc(1, sizeof(*query) + num_queries * sizeof(*query->readings));

   for (unsigned i = 0; query && i < num_queries; i++)
      query->readings[query->num_counters++].index = queries[i];
   return query;
}

static void
set_active(struct itt_query *query, bool is_active)
{
   if (is_active != query->is_active)
      num_active += is_active ? 1 : -1;
   query->is_active = is_active;
}

static void
itt_destroy_query(void *context, void *query)
{
   set_active(query, false);
   free(query);
}

static bool
itt_continue_query(void *context, void *handle, void *ended_handle)
{
   struct itt_query *query = handle, *ended = ended_handle;

   for (unsigned i = 0; i < query->num_counters; i++) {
      struct itt_reading *reading = &query->readings[i];

      if (reading->index < ITT_NUM_QUERIES)
         reading->at_begin = ended ? ended->readings[i].at_end : total(reading->index);
   }
   set_active(query, true);
   return true;
}

static bool
itt_begin_query(void *context, void *query)
{
   return itt_continue_query(context, query, NULL);
}

static void
itt_end_query(void *context, void *handle)
{
   struct itt_query *query = handle;

   set_active(query, false);
   for (unsigned i = 0; i < query->num_counters; i++) {
      struct itt_reading *reading = &query->readings[i];
      const struct itt_counter *counter = own_counter(reading->index);

      reading->at_end = counter ? counter->bits : total(reading->index);
   }
}

static bool
itt_get_query_result(void *context, void *handle, bool wait, struct glperfmon_result *results)
{
   const struct itt_query *query = handle;

   for (unsigned i = 0; i < query->num_counters; i++) {
      const struct itt_reading *reading = &query->readings[i];
      const struct itt_counter *counter = own_counter(reading->index);

      if (counter && counter->is_real)
         results[i].value.f = (float)itt_real_of_bits(reading->at_end);
      else
         results[i].value.u64 = reading->at_end - reading->at_begin;
      results[i].valid = true;
   }
   return true;
}

const struct glperfmon_backend itt_backend = {
   .version = GLPERFMON_BACKEND_VERSION,
   .name = "itt",
   .screen_create = itt_screen_create,
   .get_driver_query_group_info = itt_get_driver_query_group_info,
   .get_driver_query_info = itt_describe,
   .create_batch_query = itt_create_batch_query,
   .destroy_query = itt_destroy_query,
   .begin_query = itt_begin_query,
   .end_query = itt_end_query,
   .get_query_result = itt_get_query_result,
   .continue_query = itt_continue_query,
};
