/* SPDX-License-Identifier: MIT */

/* The cpu and pmu groups: a snapshot at Begin, another at End, and readers over the pair. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/software/snapshot.h"
#include "software_counters.h"

struct software_screen {
   unsigned pmu_events; /* a bit for each that can be counted */
   const char *why_no_pmu;
   bool has_statm, has_schedstat;
};

struct software_context {
   const struct software_screen *screen;
   struct snapshotter snapshotter;
   unsigned num_active;
   unsigned num_pmu_queries;
};

struct software_query {
   struct software_sample sample;
   unsigned sources;
   unsigned num_counters;
   unsigned counters[];
};

static void *
software_screen_create(const struct glperfmon_host *host)
{
   struct software_screen *screen = calloc(1, sizeof(*screen));
   unsigned events = 0;
   struct pmu pmu;

   if (!screen)
      return NULL;
   if (seccomp_is_confined()) {
      screen->why_no_pmu = "the program's seccomp filter may forbid perf_event";
      screen->has_statm = screen->has_schedstat = true;
      return screen;
   }

   for (unsigned i = 0; i < SOFTWARE_NUM_QUERIES; i++) {
      if (software_queries[i].source & SOURCE_PMU)
         events |= 1u << PMU_EVENT_OF(software_queries[i].source);
   }
   screen->pmu_events = pmu_open(&pmu, events);
   screen->why_no_pmu = errno == EACCES || errno == EPERM
                           ? "perf_event is forbidden: see kernel.perf_event_paranoid"
                           : "perf_event has no such hardware counter here";
   pmu_close(&pmu);

   screen->has_statm = access("/proc/self/statm", R_OK) == 0;
   screen->has_schedstat = access("/proc/self/schedstat", R_OK) == 0;
   return screen;
}

static int
software_describe(void *handle, unsigned index, struct glperfmon_query_info *info)
{
   const struct software_screen *screen = handle;
   int found = software_get_driver_query_info(handle, index, info);

   if (!info || !found)
      return found;

   if (info->source & SOURCE_PMU && !(screen->pmu_events & 1u << PMU_EVENT_OF(info->source)))
      info->unavailable = screen->why_no_pmu;
   if (info->source & SOURCE_MEMORY && !screen->has_statm)
      info->unavailable = "it needs /proc";
   if (info->source & SOURCE_RUN_QUEUE && !screen->has_schedstat)
      info->unavailable = "it needs /proc/self/schedstat";
   return found;
}

static void *
software_context_create(void *screen)
{
   struct software_context *ctx = calloc(1, sizeof(*ctx));

   if (ctx)
      ctx->screen = screen;
   return ctx;
}

static void
software_context_destroy(void *context)
{
   struct software_context *ctx = context;

   snapshotter_finish(&ctx->snapshotter);
   free(ctx);
}

static void
software_context_bind(void *context)
{
   struct software_context *ctx = context;

   snapshotter_unpark(&ctx->snapshotter);
}

static void
software_context_unbind(void *context)
{
   struct software_context *ctx = context;

   if (ctx->num_active)
      snapshotter_park(&ctx->snapshotter);
}

static void *
software_create_batch_query(void *context, unsigned num_queries, const unsigned *queries)
{
   struct software_context *ctx = context;
   struct software_query *query = calloc(1, sizeof(*query) + num_queries * sizeof(*queries));

   if (!query)
      return NULL;

   for (unsigned i = 0; i < num_queries; i++) {
      query->counters[query->num_counters++] = queries[i];
      query->sources |= READS_OF(software_queries[queries[i]].source);
   }
   if (query->sources & SOURCE_PMU && ctx->num_pmu_queries++ == 0 && !seccomp_is_confined())
      pmu_open(&ctx->snapshotter.pmu, ctx->screen->pmu_events);
   return query;
}

static void
software_destroy_query(void *context, void *handle)
{
   struct software_context *ctx = context;
   struct software_query *query = handle;

   if (query->sources & SOURCE_PMU && --ctx->num_pmu_queries == 0)
      snapshotter_close_pmu(&ctx->snapshotter);
   free(query);
}

static bool
software_begin_query(void *context, void *handle)
{
   struct software_context *ctx = context;
   struct software_query *query = handle;

   ctx->num_active++;
   snapshot_begin(&ctx->snapshotter, query->sources, &query->sample.begin);
   return true;
}

static bool
software_continue_query(void *context, void *handle, void *ended)
{
   struct software_context *ctx = context;
   struct software_query *query = handle;

   ctx->num_active++;
   query->sample.begin = ((const struct software_query *)ended)->sample.end;
   query->sample.begin.failed &= ~SOURCE_MEMORY;
   query->sources |= SOURCE_RECENT;
   return true;
}

static void
software_end_query(void *context, void *handle)
{
   struct software_context *ctx = context;
   struct software_query *query = handle;

   snapshot_end(&ctx->snapshotter, query->sources, &query->sample.end);
   ctx->num_active--;
}

static bool
software_get_query_result(void *context, void *handle, bool wait, struct glperfmon_result *results)
{
   const struct software_query *query = handle;
   unsigned failed = query->sample.begin.failed | query->sample.end.failed;

   for (unsigned i = 0; i < query->num_counters; i++) {
      results[i] = software_read(&query->sample, query->counters[i]);
      results[i].valid &= !(software_queries[query->counters[i]].source & failed);
   }
   return true;
}

const struct glperfmon_backend software_backend = {
   .version = GLPERFMON_BACKEND_VERSION,
   .name = "software",
   .screen_create = software_screen_create,
   .screen_destroy = free,
   .get_driver_query_group_info = software_get_driver_query_group_info,
   .get_driver_query_info = software_describe,
   .context_create = software_context_create,
   .context_destroy = software_context_destroy,
   .context_bind = software_context_bind,
   .context_unbind = software_context_unbind,
   .create_batch_query = software_create_batch_query,
   .destroy_query = software_destroy_query,
   .begin_query = software_begin_query,
   .end_query = software_end_query,
   .get_query_result = software_get_query_result,
   .continue_query = software_continue_query,
};
