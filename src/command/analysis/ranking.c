/* SPDX-License-Identifier: MIT */
#include "command/analysis/ranking.h"

#include <stdlib.h>
#include <string.h>

#include "command/recording/format.h"
#include "command/support/fail.h"

#define MAX_NAMES 10000

const struct span_kind span_kinds[NUM_SPAN_KINDS] = {
   [SPAN_TASKS] = {"task", "Tasks", "tasks"},
   [SPAN_REGIONS] = {"region", "Regions", "regions"},
   [SPAN_LOCK_WAITS] = {"lock-wait", "Lock waits", "lock_waits"},
   [SPAN_KERNELS] = {"kernel", "Kernels", "kernels", true},
   [SPAN_CL_COMMANDS] = {"cl-command", "CL commands", "cl_commands", true},
};

const struct span_figure_info span_figures[SPAN_FIGURE_COUNT] = {
   [SPAN_COUNT] = {"count", "count", ""},
   [SPAN_TOTAL] = {"total", "total", "ns"},
   [SPAN_MEDIAN] = {"median", "median", "ns"},
   [SPAN_P99] = {"p99", "p99", "ns"},
   [SPAN_QUEUE_DELAY] = {"queue delay", "queue_delay", "ns"},
};

void
ranking_init(struct ranking *ranking, const struct reader *reader)
{
   enum {
      CATEGORY,
      DOMAIN,
      NAME,
      FIRST_FIGURE
   };
   sqlite3_stmt *query = reader_query(
      reader,
      "SELECT category, domain, name, count, total, median, p99, value / count FROM (%s)"
      " ORDER BY total DESC, name",
      SPAN_RANKING);

   *ranking = (struct ranking){0};
   while (reader_next(reader, query)) {
      int kind = 0;

      while (kind < NUM_SPAN_KINDS &&
             strcmp(span_kinds[kind].category, reader_text(query, CATEGORY)) != 0)
         kind++;
      if (kind == NUM_SPAN_KINDS || ranking->of_kind[kind].count == MAX_NAMES)
         continue;

      struct ranked_span span = {must_allocate(strdup(reader_text(query, NAME))),
                                 must_allocate(strdup(reader_text(query, DOMAIN)))};
      for (int i = 0; i < SPAN_FIGURE_COUNT; i++)
         span.figures[i] = sqlite3_column_double(query, FIRST_FIGURE + i);
      must_succeed(array_push(&ranking->of_kind[kind], span));
   }
}

void
ranking_finish(struct ranking *ranking)
{
   for (int kind = 0; kind < NUM_SPAN_KINDS; kind++) {
      array_foreach (span, &ranking->of_kind[kind]) {
         free(span->name);
         free(span->domain);
      }
      free(ranking->of_kind[kind].items);
   }
}

bool
ranking_is_empty(const struct ranking *ranking)
{
   for (int kind = 0; kind < NUM_SPAN_KINDS; kind++) {
      if (ranking->of_kind[kind].count)
         return false;
   }
   return true;
}

const struct ranked_span *
ranking_find(const struct ranking *ranking, int kind, const struct ranked_span *like)
{
   array_foreach (span, &ranking->of_kind[kind]) {
      if (strcmp(span->name, like->name) == 0 && strcmp(span->domain, like->domain) == 0)
         return span;
   }
   return NULL;
}
