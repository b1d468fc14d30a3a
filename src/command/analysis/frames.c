/* SPDX-License-Identifier: MIT */
#include "command/analysis/frames.h"

#include <stdio.h>
#include <stdlib.h>

#include "command/support/fail.h"

static int64_t
read_natural(const struct reader *reader, sqlite3_stmt *row, int column)
{
   double number = reader_number(row, column);

   if (!(number >= 0 && number < 0x1p63))
      fail("%s is damaged: a frame has no number or no duration", reader->path);
   return (int64_t)number;
}

static void
visit_where(const struct reader *reader, const char *condition, frame_visitor *visit, void *data)
{
   double *values = must_allocate(calloc(reader->counters.count + 1, sizeof(*values)));
   sqlite3_str *columns = sqlite3_str_new(reader->db);
   struct frame frame = {.values = values};

   sqlite3_str_appendall(columns, "context, frame, tid, time, duration");
   array_foreach (counter, &reader->counters)
      sqlite3_str_appendf(columns, ", f.\"%w\"", counter->column);
   frame.row = reader_query(reader, "SELECT %z FROM frames f WHERE %s ORDER BY context, frame",
                            must_allocate(sqlite3_str_finish(columns)), condition);

   for (bool is_first = true; reader_next(reader, frame.row); is_first = false) {
      struct frame_id id = {read_natural(reader, frame.row, FRAME_CONTEXT),
                            read_natural(reader, frame.row, FRAME_NUMBER)};
      bool starts_later_context = !is_first && id.context != frame.id.context;

      frame.position += starts_later_context ? 1 : (double)(id.number - frame.id.number);
      frame.id = id;
      frame.time = reader_number(frame.row, FRAME_TIME);
      frame.duration = (double)read_natural(reader, frame.row, FRAME_DURATION);
      for (uint32_t i = 0; i < reader->counters.count; i++)
         values[i] = reader_number(frame.row, FRAME_FIRST_COUNTER + i);
      visit(data, &frame);
   }
   free(values);
}

void
frames_visit(const struct reader *reader, frame_visitor *visit, void *data)
{
   visit_where(reader, "1", visit, data);
}

void
frames_visit_one(const struct reader *reader, struct frame_id id, frame_visitor *visit, void *data)
{
   char condition[80];

   snprintf(condition, sizeof(condition), "context = %lld AND frame = %lld", (long long)id.context,
            (long long)id.number);
   visit_where(reader, condition, visit, data);
}

uint64_t
frames_count(const struct reader *reader)
{
   return reader_integer(reader, "SELECT count(*) FROM frames");
}
