/* SPDX-License-Identifier: MIT */
#include "command/recording/summary.h"

#include <stdlib.h>

#include "command/support/fail.h"
#include "util/clock.h"

void
summary_init(struct summary *summary, const struct reader *reader)
{
   sqlite3_stmt *query = reader_query_frames(reader, "duration", "");

   *summary = (struct summary){
      .num_counters = reader->counters.count,
      .counters = must_allocate(calloc(reader->counters.count + 1, sizeof(*summary->counters))),
   };
   while (reader_next(reader, query)) {
      distribution_add(&summary->durations, sqlite3_column_double(query, 0));
      for (uint32_t i = 0; i < summary->num_counters; i++) {
         sqlite3_value *value = sqlite3_column_value(query, 1 + i);

         if (sqlite3_value_type(value) != SQLITE_NULL)
            distribution_add(&summary->counters[i], sqlite3_value_double(value));
      }
   }
}

void
summary_finish(struct summary *summary)
{
   for (uint32_t i = 0; i < summary->num_counters; i++)
      distribution_finish(&summary->counters[i]);
   distribution_finish(&summary->durations);
   free(summary->counters);
}

double
summary_fps(const struct summary *summary)
{
   return NS_PER_S / MAX2(distribution_mean(&summary->durations), 1);
}

double
summary_low_fps(const struct summary *summary)
{
   return NS_PER_S / MAX2(distribution_top_mean(&summary->durations, 1), 1);
}
