/* SPDX-License-Identifier: MIT */

/* The collector's start and end, and ITT's two ways of loading it. */
#include <errno.h>

#include "inject/capture/collectors.h"
#include "inject/capture/spans.h"
#include "inject/entry.h"
#include "inject/itt/counters.h"
#include "inject/itt/itt_functions.h"
#include "inject/itt/table.h"
#include "util/clock.h"

/* In the static part of 2011, a domain waits for the collector to enable it. In a later one, a
 * disabled domain is the program's choice. */
#define FIRST_BUILD_WITH_ENABLED_DOMAINS 20151119

static uint64_t totals_at_fork[ITT_NUM_QUERIES];

static void
start_in_child(void)
{
   itt_thread_forked();
   itt_table_forked(&itt_open_spans, false);
   itt_table_forked(&itt_places, false);
   itt_table_forked(&itt_sync_names, true);
   for (unsigned query = 0; query < ITT_NUM_QUERIES; query++)
      totals_at_fork[query] = itt_total(query);
}

/* A program with no frames would otherwise show its counts nowhere. */
__attribute__((destructor)) static void
record_totals(void)
{
   for (unsigned query = 0; itt_sink && query < ITT_NUM_QUERIES; query++) {
      uint64_t total = itt_total(query) - totals_at_fork[query];

      if (total)
         itt_sink->sample(itt_sink->label("total", NULL, itt_queries[query].name), clock_now_ns(),
                          (double)total);
   }
}

static void
start(void)
{
   static const struct itt_collector collector = {itt_total, itt_num_counters, itt_listed_counter};
   int saved_errno = errno;

   fast_clock_probe();
   itt_sink = spans_sink();
   itt_backend_attach(&collector);
   pthread_atfork(NULL, NULL, start_in_child);
   collectors_add(itt_groups[ITT_GROUP_ITT].name);
   errno = saved_errno;
}

const struct itt_exports *
glperfmon_itt_start(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, start);
   return &itt_exports;
}

/* It stands in for functions of any type: all return an integer, a pointer or nothing, and the
 * caller cleans up the arguments. */
static uintptr_t
ignore_call(void)
{
   itt_count(ITT_QUERY_ITT_IGNORED_CALLS, 1);
   return 0;
}

void
glperfmon_itt_serve(struct itt_static_part *part)
{
   bool has_counters = false;

   for (struct itt_domain *domain = part->domains; domain; domain = domain->next) {
      if (part->build < FIRST_BUILD_WITH_ENABLED_DOMAINS)
         domain->is_enabled = 1;
   }

   for (const struct itt_slot *slot = part->slots; slot->name; slot++) {
      const struct named_proc *ours =
         proc_table_find(itt_functions, ITT_FUNCTION_COUNT, slot->name);

      *slot->proc = ours ? ours->proc : (glperfmon_proc)ignore_call;
      has_counters |= strcmp(slot->name, "__itt_counter_create_typed") == 0;
   }

   for (struct itt_counter_handle *counter = has_counters ? part->counters : NULL; counter;
        counter = counter->next)
      itt_counter_adopt(counter);
}
