/* SPDX-License-Identifier: MIT */

/* The opencl group: a query is an account in the ledger. */
#include <stdlib.h>

#include "backends/opencl/ledger.h"
#include "util/clock.h"
#include "util/macros.h"

/* How long a wait lasts while no command runs or finishes. A user event may be one that the waiting
 * thread means to set. Otherwise it may be a driver that never says CL_RUNNING. */
#define PATIENCE_WITH_USER_EVENTS (1 * NS_PER_S)
#define PATIENCE (30 * NS_PER_S)

#define SHORTEST_PAUSE (20 * NS_PER_US)
#define LONGEST_PAUSE (5 * NS_PER_MS)

struct opencl_query {
   struct ledger_account account;
   uint64_t num_polls; /* since End */
   unsigned num_counters;
   unsigned counters[];
};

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

   ledger_init();
   for (unsigned i = 0; query && i < num_queries; i++)
      query->counters[query->num_counters++] = queries[i];
   return query;
}

static void
opencl_destroy_query(void *context, void *handle)
{
   struct opencl_query *query = handle;

   ledger_abandon(&query->account);
   free(query);
}

static bool
opencl_continue_query(void *context, void *handle, void *ended_handle)
{
   struct opencl_query *query = handle, *ended = ended_handle;

   ledger_open(&query->account, ended ? &ended->account : NULL);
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

   ledger_close(&query->account);
   query->num_polls = 0;
}

/* The recorder polls as each frame ends. Leaving the flush to the second poll gives the program a
 * frame in which to submit its work as it would have. */
static bool
poll_commands(struct opencl_query *query)
{
   if (++query->num_polls == 2)
      ledger_collector->flush();
   ledger_collector->collect(false);
   return !ledger_outstanding(&query->account);
}

static bool
await_commands(const struct ledger_account *account)
{
   uint64_t last_progress = 0, last_outstanding = 0;

   ledger_collector->flush();
   for (uint64_t pause = SHORTEST_PAUSE;; pause = MIN2(2 * pause, LONGEST_PAUSE)) {
      bool is_running = ledger_collector->collect(true);
      uint64_t outstanding = ledger_outstanding(account), now = clock_now_ns();

      if (!outstanding)
         return true;
      if (is_running || outstanding != last_outstanding)
         last_progress = now;
      if (now - last_progress >
          (ledger_collector->has_open_user_events() ? PATIENCE_WITH_USER_EVENTS : PATIENCE))
         return false;

      last_outstanding = outstanding;
      nanosleep(&(struct timespec){.tv_nsec = pause}, NULL);
   }
}

static bool
opencl_get_query_result(void *context, void *handle, bool wait, struct glperfmon_result *results)
{
   const struct glperfmon_host *host = context;
   struct opencl_query *query = handle;
   bool is_complete = !ledger_outstanding(&query->account) ||
                      (wait ? await_commands(&query->account) : poll_commands(query));

   if (!is_complete) {
      if (!wait)
         return false;
      ledger_abandon(&query->account);
      host->log(host, "gave up waiting for a monitor's OpenCL commands: none of them is running");
   }

   for (unsigned i = 0; i < query->num_counters; i++) {
      results[i].value.u64 = query->account.totals.counts[query->counters[i]];
      results[i].valid = is_complete;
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
