/* SPDX-License-Identifier: MIT */
#include "analysis/origin.h"

#include <stdlib.h>
#include <string.h>

#include "util/fail.h"

static void
read_contexts(struct origin *origin, const struct reader *reader)
{
   sqlite3_stmt *query = reader_query(
      reader, "SELECT group_concat(renderer, '; '), sum(n) FROM (SELECT renderer, count(*) n"
              " FROM contexts WHERE EXISTS (SELECT 1 FROM frames WHERE context = contexts.id)"
              " GROUP BY renderer ORDER BY renderer)");

   while (reader_next(reader, query)) {
      origin->renderer = must_allocate(strdup(reader_text(query, 0)));
      origin->num_contexts = sqlite3_column_int64(query, 1);
   }
}

void
origin_init(struct origin *origin, const struct reader *reader)
{
   char *dropped = reader_property(reader, "dropped");

   *origin = (struct origin){
      .command = reader_property(reader, "command"),
      .started = reader_property(reader, "started"),
      .frame_on = reader_property(reader, "frame_on"),
      .num_dropped = strtoull(dropped, NULL, 10),
   };
   free(dropped);
   read_contexts(origin, reader);
}

void
origin_finish(struct origin *origin)
{
   free(origin->command);
   free(origin->started);
   free(origin->frame_on);
   free(origin->renderer);
}
