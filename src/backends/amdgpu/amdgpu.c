/* SPDX-License-Identifier: MIT */

/* The amdgpu groups. Memory counters are read at Begin and End; the others are sampled. */
#include <stdlib.h>

#include "backends/amdgpu/locate.h"
#include "backends/amdgpu/sampler.h"

struct amdgpu_screen {
   struct device *device;
   const char *why_no_device;
};

struct memory_reading {
   const struct glperfmon_query_info *info;
   struct glperfmon_result begin, end;
};

/* The memory group comes first, so its results do too. */
struct amdgpu_query {
   struct subscription subscription;
   unsigned num_memory_readings;
   struct memory_reading memory_readings[];
};

static void *
amdgpu_screen_create(const struct glperfmon_host *host)
{
   struct amdgpu_screen *screen = calloc(1, sizeof(*screen));
   struct node_path path;

   if (!screen)
      return NULL;

   screen->why_no_device = locate_render_node(host, &path);
   if (!screen->why_no_device)
      screen->why_no_device = device_acquire(&path, &screen->device);
   if (screen->device)
      sampler_init(host);
   return screen;
}

static void
amdgpu_screen_destroy(void *handle)
{
   struct amdgpu_screen *screen = handle;

   device_release(screen->device);
   free(screen);
}

static int
amdgpu_describe(void *handle, unsigned index, struct glperfmon_query_info *info)
{
   const struct amdgpu_screen *screen = handle;
   int found = amdgpu_get_driver_query_info(handle, index, info);

   if (info && found)
      info->unavailable =
         screen->device ? screen->device->unavailable[index] : screen->why_no_device;
   return found;
}

static void *
amdgpu_create_batch_query(void *handle, unsigned num_queries, const unsigned *queries)
{
   const struct amdgpu_screen *screen = handle;
   unsigned num_memory = 0;

   while (num_memory < num_queries &&
          amdgpu_queries[queries[num_memory]].group_id == AMDGPU_GROUP_AMDGPU_MEMORY)
      num_memory++;

   /* The query, its memory readings and its gauges are one block. */
   unsigned num_gauges = num_queries - num_memory;
   struct amdgpu_query *query =
      calloc(1, sizeof(*query) + num_memory * sizeof(struct memory_reading) +
                   num_gauges * sizeof(struct gauge));
   if (!query)
      return NULL;

   struct gauge *gauges = (struct gauge *)(query->memory_readings + num_memory);
   for (unsigned i = 0; i < num_memory; i++)
      query->memory_readings[i].info = &amdgpu_queries[queries[i]];
   for (unsigned i = 0; i < num_gauges; i++)
      gauges[i] = screen->device->gauges[queries[num_memory + i]];

   query->num_memory_readings = num_memory;
   query->subscription = (struct subscription){screen->device, gauges, num_gauges};
   return query;
}

static void
amdgpu_destroy_query(void *screen, void *handle)
{
   struct amdgpu_query *query = handle;

   sampler_cancel(&query->subscription);
   free(query);
}

/* Checking the descriptor costs about as much as a read, so several reads share `fd`. */
static void
read_memory(const struct amdgpu_screen *screen, int *fd, enum channel channel,
            struct glperfmon_result *result)
{
   if (*fd < 0)
      *fd = node_descriptor(&screen->device->node);
   result->valid = channel_read(channel, *fd, &result->value.u64) == 0;
}

static bool
amdgpu_begin_query(void *screen, void *handle)
{
   struct amdgpu_query *query = handle;
   int fd = -1;

   for (unsigned i = 0; i < query->num_memory_readings; i++) {
      struct memory_reading *reading = &query->memory_readings[i];

      if (reading->info->result_type == GLPERFMON_RESULT_CUMULATIVE)
         read_memory(screen, &fd, reading->info->source, &reading->begin);
      else
         reading->begin = (struct glperfmon_result){.valid = true}; /* a level counts from 0 */
   }
   if (query->subscription.num_gauges)
      sampler_begin(&query->subscription);
   return true;
}

static void
amdgpu_end_query(void *screen, void *handle)
{
   struct amdgpu_query *query = handle;
   int fd = -1;

   sampler_end(&query->subscription);
   for (unsigned i = 0; i < query->num_memory_readings; i++) {
      struct memory_reading *reading = &query->memory_readings[i];

      read_memory(screen, &fd, reading->info->source, &reading->end);
   }
}

static struct glperfmon_result
memory_result(const struct memory_reading *reading)
{
   uint64_t begin = reading->begin.value.u64, end = reading->end.value.u64;

   return (struct glperfmon_result){
      .value.u64 = end - begin,
      .valid = reading->begin.valid && reading->end.valid && end >= begin,
   };
}

static bool
amdgpu_get_query_result(void *screen, void *handle, bool wait, struct glperfmon_result *results)
{
   struct amdgpu_query *query = handle;

   if (!sampler_is_done(&query->subscription, wait))
      return false;

   for (unsigned i = 0; i < query->num_memory_readings; i++)
      *results++ = memory_result(&query->memory_readings[i]);
   for (unsigned i = 0; i < query->subscription.num_gauges; i++)
      *results++ = gauge_mean(&query->subscription.gauges[i]);
   return true;
}

const struct glperfmon_backend amdgpu_backend = {
   .version = GLPERFMON_BACKEND_VERSION,
   .name = "amdgpu",
   .screen_create = amdgpu_screen_create,
   .screen_destroy = amdgpu_screen_destroy,
   .get_driver_query_group_info = amdgpu_get_driver_query_group_info,
   .get_driver_query_info = amdgpu_describe,
   .create_batch_query = amdgpu_create_batch_query,
   .destroy_query = amdgpu_destroy_query,
   .begin_query = amdgpu_begin_query,
   .end_query = amdgpu_end_query,
   .get_query_result = amdgpu_get_query_result,
};
