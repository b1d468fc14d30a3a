/* SPDX-License-Identifier: MIT */
#include "command/analysis/ranking.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command/analysis/distribution.h"
#include "command/analysis/range.h"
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

/* The rows of span_totals stand for sorted durations, so a percentile is in the row that reaches
 * its index. */
static void
find_percentiles(const struct reader *reader, int64_t label, double *figures)
{
   sqlite3_stmt *query = reader_query(
      reader, "SELECT count, duration / count FROM span_totals WHERE label = %lld ORDER BY bucket",
      (long long)label);
   uint64_t count = (uint64_t)fmin(fmax(figures[SPAN_COUNT], 0), 0x1p53);

   for (uint64_t index = 0; reader_next(reader, query); index += sqlite3_column_int64(query, 0)) {
      if (index <= percentile_index(count, 50))
         figures[SPAN_MEDIAN] = sqlite3_column_double(query, 1);
      if (index <= percentile_index(count, 99))
         figures[SPAN_P99] = sqlite3_column_double(query, 1);
   }
}

/* The recorded totals are of the whole run. A temporary table of the same name hides them. */
static void
total_the_range(const struct reader *reader)
{
   reader_integer(reader, "DROP TABLE IF EXISTS temp.span_totals");
   reader_integer(reader,
                  "CREATE TEMP TABLE span_totals AS SELECT label, duration bucket, count(*) count,"
                  " sum(duration) duration, sum(coalesce(value, 0)) value FROM tracks t"
                  " CROSS JOIN spans ON track = t.id AND %z GROUP BY label, bucket",
                  range_has_time(reader, "time"));
   reader_integer(reader, "CREATE INDEX temp.by_label ON span_totals (label, bucket)");
}

void
ranking_init(struct ranking *ranking, const struct reader *reader)
{
   if (reader->range.is_set)
      total_the_range(reader);

   *ranking = (struct ranking){0};
   for (int kind = 0; kind < NUM_SPAN_KINDS; kind++) {
      sqlite3_stmt *query = reader_query(
         reader,
         "SELECT id, name, domain, sum(count), sum(duration) total, sum(value) / sum(count)"
         " FROM labels JOIN span_totals ON label = id WHERE category = %Q"
         " GROUP BY id ORDER BY total DESC, name LIMIT %d",
         span_kinds[kind].category, MAX_NAMES);

      while (reader_next(reader, query)) {
         struct ranked_span span = {reader_copy_text(query, 1), reader_copy_text(query, 2)};

         span.figures[SPAN_COUNT] = sqlite3_column_double(query, 3);
         span.figures[SPAN_TOTAL] = sqlite3_column_double(query, 4);
         span.figures[SPAN_QUEUE_DELAY] = sqlite3_column_double(query, 5);
         find_percentiles(reader, sqlite3_column_int64(query, 0), span.figures);
         must_succeed(array_push(&ranking->of_kind[kind], span));
      }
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
