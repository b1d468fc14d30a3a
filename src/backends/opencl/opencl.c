/* SPDX-License-Identifier: MIT */

/* The opencl group: a query is an interval of commands, whose result waits for them to finish. */
#include <stdlib.h>

#include "backends/opencl/interval.h"
#include "util/clock.h"
#include "util/macros.h"

/* How long a wait lasts while no command runs or finishes. If the program has a user event that
 * it has not set, the commands may be waiting for the very thread that waits for them, so we give
 * up soon. Otherwise the driver may just never report CL_RUNNING, so we wait long. */
#define TIMEOUT_WITH_USER_EVENTS (1 * NS_PER_S)
#define TIMEOUT (30 * NS_PER_S)

#define SHORTEST_PAUSE (20 * NS_PER_US)
#define LONGEST_PAUSE (5 * NS_PER_MS)

struct opencl_query {
   struct opencl_interval interval;
   bool was_complete_at_end;
   uint64_t num_polls; /* since End */
   unsigned num_counters;
   unsigned counters[];
};

/* NULL until the program starts OpenCL, and until then no command is outstanding. */
static const struct opencl_collector *_Atomic collector;

void
opencl_backend_attach(const struct opencl_collector *attached)
{
   opencl_intervals_init();
   collector = attached;
}

static int
opencl_describe(void *screen, unsigned index, struct glperfmon_query_info *info)
{
   const struct glperfmon_host *host = screen;
   int found = opencl_get_driver_query_info(screen, index, info);

   if (info && found && !host->has_collectors)
      info->unavailable = "it needs the OpenCL layer that the glperfmon command gives a program";
   return found;
}

static void *
opencl_create_batch_query(void *context, unsigned num_queries, const unsigned *queries)
{
   struct opencl_query *query = calloc(1, sizeof(*query) + num_queries * sizeof(*queries));

   opencl_intervals_init();
   for (unsigned i = 0; query && i < num_queries; i++)
      query->counters[query->num_counters++] = queries[i];
   return query;
}

static void
opencl_destroy_query(void *context, void *handle)
{
   struct opencl_query *query = handle;

   opencl_interval_abandon(&query->interval);
   free(query);
}

static bool
opencl_continue_query(void *context, void *handle, void *ended_handle)
{
   struct opencl_query *query = handle, *ended = ended_handle;

   opencl_interval_begin(&query->interval, ended ? &ended->interval : NULL);
   return true;
}

static bool
opencl_begin_query(void *context, void *query)
{
   return opencl_continue_query(context, query, NULL);
}

static void
opencl_end_query(void *context, void *handle)
{
   struct opencl_query *query = handle;

   query->was_complete_at_end = opencl_interval_end(&query->interval);
   query->num_polls = 0;
}

/* The recorder polls as each frame ends. Leaving the flush to the second poll gives the program a
 * frame in which to submit its work as it would have. */
static bool
poll_commands(struct opencl_query *query)
{
   if (++query->num_polls == 2)
      collector->flush();
   collector->collect(false);
   return !opencl_interval_outstanding(&query->interval);
}

static bool
await_commands(const struct opencl_interval *interval)
{
   uint64_t last_progress = 0, last_outstanding = 0;

   collector->flush();
   for (uint64_t pause = SHORTEST_PAUSE;; pause = MIN2(2 * pause, LONGEST_PAUSE)) {
      bool is_running = collector->collect(true);
      uint64_t outstanding = opencl_interval_outstanding(interval), now = clock_now_ns();

      if (!outstanding)
         return true;
      if (is_running || outstanding != last_outstanding)
         last_progress = now;
      if (now - last_progress >
          (collector->has_open_user_events() ? TIMEOUT_WITH_USER_EVENTS : TIMEOUT))
         return false;

      last_outstanding = outstanding;
      nanosleep(&(struct timespec){.tv_nsec = pause}, NULL);
   }
}

static bool
is_time(unsigned counter)
{
   return counter == OPENCL_QUERY_CL_QUEUED_TIME || counter == OPENCL_QUERY_CL_SUBMIT_TIME ||
          counter == OPENCL_QUERY_CL_RUN_TIME;
}

static bool
opencl_get_query_result(void *context, void *handle, bool wait, struct glperfmon_result *results)
{
   const struct glperfmon_host *host = context;
   struct opencl_query *query = handle;
   bool is_complete = query->was_complete_at_end ||
                      !opencl_interval_outstanding(&query->interval) ||
                      (wait ? await_commands(&query->interval) : poll_commands(query));

   if (!is_complete) {
      if (!wait)
         return false;
      opencl_interval_abandon(&query->interval);
      host->log(host, "gave up waiting for a monitor's OpenCL commands: none of them is running");
   }

   for (unsigned i = 0; i < query->num_counters; i++) {
      unsigned counter = query->counters[i];
      bool is_unknown = query->interval.totals.lacks_times && is_time(counter);

      results[i].value.u64 = query->interval.totals.counts[counter];
      results[i].valid = is_complete && !is_unknown;
      if (is_unknown)
         host->log(host, "OpenCL times are unknown on a queue without profiling; "
                         "on Rusticl, set " OPENCL_PROFILING_VARIABLE "=1");
   }
   return true;
}

const struct glperfmon_backend opencl_backend = {
   .version = GLPERFMON_BACKEND_VERSION,
   .name = "opencl",
   .get_driver_query_group_info = opencl_get_driver_query_group_info,
   .get_driver_query_info = opencl_describe,
   .create_batch_query = opencl_create_batch_query,
   .destroy_query = opencl_destroy_query,
   .begin_query = opencl_begin_query,
   .end_query = opencl_end_query,
   .get_query_result = opencl_get_query_result,
   .continue_query = opencl_continue_query,
};
