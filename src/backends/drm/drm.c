/* SPDX-License-Identifier: MIT */

/* The drm group: a counter for each metric that the process's DRM clients have reported. */
#include <stdlib.h>

#include "backends/drm/usage.h"
#include "drm_counters.h"

/* The first indices are the templates that nothing matched at the start, so that `glperfmon list`
 * can say why. The metrics follow. */
struct drm_screen {
   struct usage usage;
   unsigned unmatched[DRM_NUM_QUERIES];
   unsigned num_unmatched;
   const char *why_unmatched;
};

struct drm_query {
   uint64_t engines; /* its cumulative metrics */
   uint64_t unknown; /* the metrics that could not be read */
   unsigned num_counters;
   struct drm_counter {
      unsigned metric;
      uint64_t begin, end;
   } counters[];
};

static bool
has_match(const struct usage *usage, unsigned kind)
{
   for (unsigned i = 0; i < usage->num_metrics; i++) {
      if (usage->metrics[i].kind == kind)
         return true;
   }
   return false;
}

static void *
drm_screen_create(const struct glperfmon_host *host)
{
   struct drm_screen *screen = calloc(1, sizeof(*screen));

   if (!screen)
      return NULL;

   usage_update(&screen->usage);
   for (unsigned kind = 0; kind < DRM_NUM_QUERIES; kind++) {
      if (!has_match(&screen->usage, kind))
         screen->unmatched[screen->num_unmatched++] = kind;
   }

   if (screen->usage.clients.count)
      screen->why_unmatched = "the kernel driver does not report it in fdinfo";
   else if (screen->usage.missed_clients)
      screen->why_unmatched = "/proc/self/fdinfo cannot be read";
   else
      screen->why_unmatched = "the process has no GPU open whose kernel driver reports usage";
   return screen;
}

static void
drm_screen_destroy(void *handle)
{
   struct drm_screen *screen = handle;

   usage_finish(&screen->usage);
   free(screen);
}

static int
drm_describe(void *handle, unsigned index, struct glperfmon_query_info *info)
{
   struct drm_screen *screen = handle;
   struct usage *usage = &screen->usage;

   if (!info) {
      if (usage_scan_is_due(usage))
         usage_update(usage);
      return screen->num_unmatched + usage->num_metrics;
   }

   if (index < screen->num_unmatched) {
      *info = drm_queries[screen->unmatched[index]];
      info->unavailable = screen->why_unmatched;
      return 1;
   }

   index -= screen->num_unmatched;
   if (index >= usage->num_metrics)
      return 0;
   *info = drm_queries[usage->metrics[index].kind];
   info->name = usage->metrics[index].name.text;
   return 1;
}

static void *
drm_create_batch_query(void *handle, unsigned num_queries, const unsigned *queries)
{
   const struct drm_screen *screen = handle;
   struct drm_query *query = calloc(1, sizeof(*query) + num_queries * sizeof(*query->counters));

   if (!query)
      return NULL;

   for (unsigned i = 0; i < num_queries; i++) {
      unsigned metric = queries[i] - screen->num_unmatched;

      query->counters[query->num_counters++].metric = metric;
      if (!metric_is_level(&screen->usage.metrics[metric]))
         query->engines |= METRIC_BIT(metric);
   }
   return query;
}

static void
drm_destroy_query(void *screen, void *query)
{
   free(query);
}

static bool
drm_begin_query(void *screen, void *handle)
{
   struct usage *usage = &((struct drm_screen *)screen)->usage;
   struct drm_query *query = handle;

   /* A level counts from 0, and so needs no reading yet. */
   query->unknown = query->engines ? usage_update(usage) & query->engines : 0;
   for (unsigned i = 0; i < query->num_counters; i++) {
      const struct metric *metric = &usage->metrics[query->counters[i].metric];

      query->counters[i].begin = metric_is_level(metric) ? 0 : metric->total;
   }
   return true;
}

static void
drm_end_query(void *screen, void *handle)
{
   struct usage *usage = &((struct drm_screen *)screen)->usage;
   struct drm_query *query = handle;

   query->unknown |= usage_update(usage);
   for (unsigned i = 0; i < query->num_counters; i++)
      query->counters[i].end = usage->metrics[query->counters[i].metric].total;
}

static bool
drm_get_query_result(void *screen, void *handle, bool wait, struct glperfmon_result *results)
{
   const struct drm_query *query = handle;

   for (unsigned i = 0; i < query->num_counters; i++) {
      const struct drm_counter *counter = &query->counters[i];

      results[i].value.u64 = counter->end - counter->begin;
      results[i].valid = !(query->unknown & METRIC_BIT(counter->metric));
   }
   return true;
}

const struct glperfmon_backend drm_backend = {
   .version = GLPERFMON_BACKEND_VERSION,
   .name = "drm",
   .screen_create = drm_screen_create,
   .screen_destroy = drm_screen_destroy,
   .get_driver_query_group_info = drm_get_driver_query_group_info,
   .get_driver_query_info = drm_describe,
   .create_batch_query = drm_create_batch_query,
   .destroy_query = drm_destroy_query,
   .begin_query = drm_begin_query,
   .end_query = drm_end_query,
   .get_query_result = drm_get_query_result,
};
