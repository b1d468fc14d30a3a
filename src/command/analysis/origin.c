/* SPDX-License-Identifier: MIT */
#include "command/analysis/origin.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"

#define MAX_MARKS 10000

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

static int64_t
read_number(const struct reader *reader, const char *key)
{
   return reader_integer(reader, "SELECT value FROM recording WHERE key = %Q", key);
}

static void
notice_if(struct origin *origin, bool condition, const char *notice)
{
   if (condition)
      must_succeed(array_push(&origin->notices, notice));
}

/* Such mappings are made to last, so the last frame is the one to ask. */
static bool
has_unseen_writes(const struct reader *reader, int64_t window)
{
   int counter = reader_find_counter(reader, "persistent-map-bytes");

   return counter >= 0 && reader_integer(reader,
                                         "SELECT f.\"%w\" > 0 FROM frames f WHERE f.window = %lld"
                                         " ORDER BY frame DESC LIMIT 1",
                                         reader->counters.items[counter].column, (long long)window);
}

static void
gather_notices(struct origin *origin, const struct reader *reader)
{
   notice_if(origin, origin->is_unfinished, "the recording was cut short, or is still being made");
   notice_if(origin, read_number(reader, "frameless_contexts") > 0,
             "a context ended no frame, and a recording of format 1 does not have such work");
   notice_if(origin, read_number(reader, "lacks_gpu_counts"),
             "the GPU's counts of the last draws could not be read before their context ended");
   notice_if(origin, has_unseen_writes(reader, windows_chosen_id(&origin->windows)),
             "writes to persistent mappings cannot be seen: persistent-map-bytes gives their size");
}

/* An open end of the reader's range becomes that of the frames in it. */
static struct range
close_range(const struct reader *reader)
{
   struct range range = reader->range;

   if (!range.window)
      return range;

   sqlite3_stmt *query = reader_query(
      reader,
      "SELECT min(frame), max(frame), min(time), max(time + duration)"
      " FROM frames f WHERE f.window = %lld AND frame BETWEEN %lld AND %lld",
      (long long)range.window, (long long)range.frames.first, (long long)range.frames.last);
   while (reader_next(reader, query)) {
      range.frames =
         (struct frame_numbers){sqlite3_column_int64(query, 0), sqlite3_column_int64(query, 1)};
      range.from = sqlite3_column_int64(query, 2);
      range.to = sqlite3_column_int64(query, 3);
   }
   return range;
}

static void
read_marks(struct origin *origin, const struct reader *reader)
{
   sqlite3_stmt *query =
      reader_query(reader, "SELECT time, name FROM marks ORDER BY time LIMIT %d", MAX_MARKS);

   while (reader_next(reader, query)) {
      const struct mark mark = {sqlite3_column_int64(query, 0), reader_copy_text(query, 1)};

      must_succeed(array_push(&origin->marks, mark));
   }
}

void
origin_init(struct origin *origin, const struct reader *reader, struct window_choice choice)
{
   *origin = (struct origin){
      .command_line = read_command_line(reader),
      .started = reader_property(reader, "started"),
      .frame_on = reader_property(reader, "frame_on"),
      .suited_frame_on = reader_property(reader, "suited_frame_on"),
      .num_contexts = reader_integer(reader, "SELECT count(*) FROM contexts"),
      .num_dropped = read_number(reader, "dropped"),
      .is_unfinished = !reader_integer(reader, "SELECT 1 FROM recording WHERE key = 'status'"),
      .status = (int)read_number(reader, "status"),
      .signal = (int)read_number(reader, "signal"),
      .range = close_range(reader),
   };
   windows_init(&origin->windows, reader, choice);

   sqlite3_stmt *query = reader_query(reader, "SELECT renderer, min(id) FROM contexts");
   while (reader_next(reader, query))
      origin->any_renderer = reader_copy_text(query, 0);
   origin->renderer =
      origin->windows.chosen ? origin->windows.chosen->renderer : origin->any_renderer;

   origin->last_frame = reader_integer(reader,
                                       "SELECT coalesce(max(frame), -1) FROM other_work f"
                                       " WHERE kind = 'interrupted' AND f.window = %lld",
                                       (long long)windows_chosen_id(&origin->windows));
   read_marks(origin, reader);
   gather_notices(origin, reader);
}

void
origin_finish(struct origin *origin)
{
   windows_finish(&origin->windows);
   array_foreach (mark, &origin->marks)
      free(mark->name);
   free(origin->marks.items);
   free(origin->command_line);
   free(origin->started);
   free(origin->frame_on);
   free(origin->suited_frame_on);
   free(origin->any_renderer);
   free(origin->notices.items);
}
