/* SPDX-License-Identifier: MIT */
#include "command/analysis/pass_counters.h"

#include <stdlib.h>
#include <string.h>

#include "command/analysis/range.h"
#include "command/support/fail.h"

/* A program may put a number in every name. */
#define MAX_NAMES 1000

static struct counted_pass *
pass_named(struct pass_counters *found, const struct reader *reader, const char *name)
{
   uint32_t count = found->passes.count;

   if (count && strcmp(found->passes.items[count - 1].name, name) == 0)
      return &found->passes.items[count - 1];
   if (count == MAX_NAMES)
      return NULL;

   struct counted_pass pass = {
      must_allocate(strdup(name)),
      must_allocate(calloc(reader->counters.count, sizeof(*pass.counters))),
   };
   must_succeed(array_push(&found->passes, pass));
   return &found->passes.items[count];
}

void
pass_counters_init(struct pass_counters *found, const struct reader *reader, int64_t window)
{
   *found = (struct pass_counters){0};
   if (!reader_integer(reader, "SELECT EXISTS (SELECT 1 FROM pass_counters)"))
      return;

   /* A counter's row for start-up comes first, so the one for the later frames replaces it. */
   sqlite3_stmt *query = reader_query(
      reader,
      "SELECT name, counter - 1, avg(value), count(value), coalesce(last_frame, frame) > 0 later,"
      " min(min(time)) OVER (PARTITION BY name) first_time"
      " FROM %z p LEFT JOIN pass_counters USING (context, pass)"
      " WHERE coalesce(counter, 1) BETWEEN 1 AND %u AND (p.window = %lld OR NOT EXISTS"
      " (SELECT 1 FROM frames f WHERE f.window = p.window))"
      " GROUP BY name, counter, later ORDER BY first_time, name, later",
      range_rows(reader, "passes", "pass"), reader->counters.count, (long long)window);

   while (reader_next(reader, query)) {
      struct counted_pass *pass = pass_named(found, reader, reader_text(query, 0));

      if (pass && sqlite3_column_int(query, 3))
         pass->counters[sqlite3_column_int(query, 1)] =
            (struct pass_counter){reader_number(query, 2), sqlite3_column_int64(query, 3)};
   }

   for (uint32_t i = 0; i < reader->counters.count; i++) {
      bool is_used = false;

      array_foreach (pass, &found->passes)
         is_used |= pass->counters[i].num_runs > 0;
      if (is_used)
         must_succeed(array_push(&found->counters, i));
   }
}

void
pass_counters_finish(struct pass_counters *found)
{
   array_foreach (pass, &found->passes) {
      free(pass->name);
      free(pass->counters);
   }
   free(found->passes.items);
   free(found->counters.items);
}
