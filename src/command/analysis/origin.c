/* SPDX-License-Identifier: MIT */
#include "command/analysis/origin.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"

/* A recording has the words as a JSON array. */
static char *
read_command_line(const struct reader *reader)
{
   char *stored = reader_property(reader, "command"), *line;
   json_t *words = json_loads(stored, 0, NULL);
   size_t size;
   FILE *stream = must_allocate(open_memstream(&line, &size));

   for (size_t i = 0; json_is_string(json_array_get(words, i)); i++) {
      const char *word = json_string_value(json_array_get(words, i));
      const char *quote = !word[0] || strchr(word, ' ') ? "'" : "";

      fprintf(stream, "%s%s%s%s", i ? " " : "", quote, word, quote);
   }
   must_succeed(fclose(stream) == 0);
   json_decref(words);
   free(stored);
   return line;
}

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
   char *frameless = reader_property(reader, "frameless_contexts");
   char *status = reader_property(reader, "status");

   *origin = (struct origin){
      .command_line = read_command_line(reader),
      .started = reader_property(reader, "started"),
      .frame_on = reader_property(reader, "frame_on"),
      .num_dropped = strtoull(dropped, NULL, 10),
      .has_frameless_contexts = strtoull(frameless, NULL, 10) > 0,
      .is_unfinished = !status[0],
   };
   free(dropped);
   free(frameless);
   free(status);
   read_contexts(origin, reader);
}

void
origin_finish(struct origin *origin)
{
   free(origin->command_line);
   free(origin->started);
   free(origin->frame_on);
   free(origin->renderer);
}
