/* SPDX-License-Identifier: MIT */

/* Measures the driver's own counters, with one of its monitors for each query. */
#include <stdlib.h>
#include <string.h>

#include "backends/driver/screen.h"
#include "util/clock.h"
#include "util/macros.h"

/* A driver that has lost its GPU may never have the result. */
#define MAX_WAIT_NS (10 * NS_PER_S)

struct driver_context {
   const struct driver_screen *screen;
   bool in_use; /* the hardware counts for one monitor at a time */
   bool lost;
};

struct wanted {
   GLuint ids[2]; /* the group and the counter, as a record starts */
   unsigned value_words;
};

struct driver_query {
   GLuint monitor;
   bool has_begun;
   GLuint *records;
   unsigned num_words;
   unsigned num_wanted;
   struct wanted wanted[];
};

static void *
driver_context_create(void *screen)
{
   struct driver_context *ctx = calloc(1, sizeof(*ctx));

   if (ctx)
      ctx->screen = screen;
   return ctx;
}

static void
driver_context_lost(void *context)
{
   struct driver_context *ctx = context;

   ctx->lost = true;
}

static void
driver_destroy_query(void *context, void *handle)
{
   const struct driver_context *ctx = context;
   struct driver_query *query = handle;

   if (!ctx->lost && query->monitor)
      ctx->screen->gl.DeletePerfMonitorsAMD(1, &query->monitor);
   free(query);
}

static void *
driver_create_batch_query(void *context, unsigned num_queries, const unsigned *queries)
{
   const struct driver_screen *screen = ((struct driver_context *)context)->screen;
   size_t largest_record = 2 * sizeof(GLuint) + sizeof(uint64_t);
   struct driver_query *query =
      calloc(1, sizeof(*query) + num_queries * (sizeof(*query->wanted) + largest_record));

   if (!query)
      return NULL;
   query->records = (GLuint *)&query->wanted[num_queries];

   screen->host->trap_gl_errors(screen->host);
   screen->gl.GenPerfMonitorsAMD(1, &query->monitor);
   for (; query->num_wanted < num_queries; query->num_wanted++) {
      const struct driver_counter *counter = &screen->counters.items[queries[query->num_wanted]];
      struct wanted *wanted = &query->wanted[query->num_wanted];

      *wanted = (struct wanted){{screen->groups.items[counter->group].id, counter->id},
                                counter->type == GLPERFMON_TYPE_UINT64 ? 2 : 1};
      query->num_words += 2 + wanted->value_words;
      screen->gl.SelectPerfMonitorCountersAMD(query->monitor, GL_TRUE, wanted->ids[0], 1,
                                              &wanted->ids[1]);
   }
   if (screen->host->untrap_gl_errors(screen->host)) {
      driver_destroy_query(context, query);
      return NULL;
   }
   return query;
}

static bool
driver_begin_query(void *context, void *handle)
{
   struct driver_context *ctx = context;
   const struct glperfmon_host *host = ctx->screen->host;
   struct driver_query *query = handle;

   if (ctx->in_use)
      return false;

   /* Only an error says that the counters do not fit together. Looking for one is slow, and a
    * selection that has begun once will again. */
   if (likely(query->has_begun)) {
      ctx->screen->gl.BeginPerfMonitorAMD(query->monitor);
   } else {
      host->trap_gl_errors(host);
      ctx->screen->gl.BeginPerfMonitorAMD(query->monitor);
      query->has_begun = !host->untrap_gl_errors(host);
   }
   ctx->in_use = query->has_begun;
   return query->has_begun;
}

static void
driver_end_query(void *context, void *handle)
{
   struct driver_context *ctx = context;
   const struct driver_query *query = handle;

   ctx->screen->gl.EndPerfMonitorAMD(query->monitor);
   ctx->in_use = false;
}

static bool
is_available(const struct driver_screen *screen, const struct driver_query *query)
{
   GLuint available = 0;

   screen->gl.GetPerfMonitorCounterDataAMD(query->monitor, GL_PERFMON_RESULT_AVAILABLE_AMD,
                                           sizeof(available), &available, NULL);
   return available;
}

/* Mesa answers RESULT with a 0 instead of waiting, and not every driver flushes when polled. */
COLD static bool
flush_and_poll(const struct driver_screen *screen, const struct driver_query *query, bool wait)
{
   uint64_t deadline = clock_now_ns() + (wait ? MAX_WAIT_NS : 0);

   screen->host->get_gl_proc(screen->host, "glFlush")();
   while (!is_available(screen, query)) {
      if (clock_now_ns() >= deadline)
         return false;
      nanosleep(&(struct timespec){.tv_nsec = 50 * NS_PER_US}, NULL);
   }
   return true;
}

/* Records may come in any order, but usually come in ours. */
static unsigned
find_wanted(const struct driver_query *query, const GLuint *record, unsigned likely_index)
{
   for (unsigned tried = 0, i = likely_index; tried < query->num_wanted; tried++, i++) {
      if (i >= query->num_wanted)
         i = 0;
      if (memcmp(query->wanted[i].ids, record, sizeof(query->wanted[i].ids)) == 0)
         return i;
   }
   return query->num_wanted;
}

static bool
driver_get_query_result(void *context, void *handle, bool wait, struct glperfmon_result *results)
{
   const struct driver_screen *screen = ((struct driver_context *)context)->screen;
   struct driver_query *query = handle;
   GLint size = 0;

   if (is_available(screen, query) || flush_and_poll(screen, query, wait)) {
      screen->gl.GetPerfMonitorCounterDataAMD(query->monitor, GL_PERFMON_RESULT_AMD,
                                              query->num_words * sizeof(GLuint), query->records,
                                              &size);
   } else if (!wait) {
      return false;
   }

   for (unsigned i = 0; i < query->num_wanted; i++)
      results[i].valid = false;

   const GLuint *record = query->records;
   const GLuint *end = record + MIN2(size / sizeof(GLuint), query->num_words);
   for (unsigned i = 0; end - record > 2; i++) {
      i = find_wanted(query, record, i);
      if (i == query->num_wanted || (size_t)(end - record) < 2 + query->wanted[i].value_words)
         break;

      if (query->wanted[i].value_words == 2)
         memcpy(&results[i].value.u64, record + 2, sizeof(uint64_t));
      else
         results[i].value.u32 = record[2];
      results[i].valid = true;
      record += 2 + query->wanted[i].value_words;
   }
   return true;
}

const struct glperfmon_backend driver_backend = {
   .version = GLPERFMON_BACKEND_VERSION,
   .name = "driver",
   .queued = true,
   .screen_create = driver_screen_create,
   .screen_destroy = driver_screen_destroy,
   .get_driver_query_group_info = driver_describe_group,
   .get_driver_query_info = driver_describe_query,
   .context_create = driver_context_create,
   .context_destroy = free,
   .context_lost = driver_context_lost,
   .create_batch_query = driver_create_batch_query,
   .destroy_query = driver_destroy_query,
   .begin_query = driver_begin_query,
   .end_query = driver_end_query,
   .get_query_result = driver_get_query_result,
};
