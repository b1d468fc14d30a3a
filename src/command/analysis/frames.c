/* SPDX-License-Identifier: MIT */
#include "command/analysis/frames.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "command/analysis/range.h"
#include "command/support/fail.h"

const bool no_counters[MAX_COLUMNS];

static bool
is_natural(double number)
{
   return number >= 0 && number < 0x1p63;
}

static bool
is_wanted(struct frame_query query, uint32_t counter)
{
   return !query.wanted || query.wanted[counter];
}

static sqlite3_stmt *
prepare(const struct reader *reader, bool is_other_work, struct frame_query query)
{
   sqlite3_str *sql = sqlite3_str_new(reader->db);

   sqlite3_str_appendf(sql, "SELECT f.window, frame, context, tid, time, duration, %s",
                       is_other_work ? "kind, NULL" : "NULL, probe");
   for (uint32_t i = 0; i < reader->counters.count; i++) {
      if (is_wanted(query, i))
         sqlite3_str_appendf(sql, ", f.\"%w\"", reader->counters.items[i].column);
   }
   sqlite3_str_appendf(sql, " FROM %s f WHERE (%s)", is_other_work ? "other_work" : "frames",
                       query.condition ? query.condition : "1");
   if (query.window)
      sqlite3_str_appendf(sql, " AND f.window = %lld", (long long)query.window);
   if (reader->range.is_set) {
      struct frame_numbers numbers = range_frames(reader, query.window);

      /* A window without frames has only times to go by. */
      if (is_other_work && query.window != reader->range.window)
         sqlite3_str_appendf(sql, " AND (time ISNULL OR %z)", range_has_time(reader, "time"));
      sqlite3_str_appendf(sql, " AND frame BETWEEN %lld AND %lld", (long long)numbers.first,
                          (long long)numbers.last);
   }
   return reader_query(reader, "%z ORDER BY f.window, frame",
                       must_allocate(sqlite3_str_finish(sql)));
}

static void
visit_window(const struct reader *reader, bool is_other_work, struct frame_query query,
             frame_visitor *visit, void *data)
{
   double *values = must_allocate(calloc(reader->counters.count + 1, sizeof(*values)));
   struct frame frame = {.values = values, .row = prepare(reader, is_other_work, query)};
   uint32_t wanted[MAX_COLUMNS], num_wanted = 0;

   for (uint32_t i = 0; i < reader->counters.count; i++) {
      values[i] = NAN;
      if (is_wanted(query, i))
         wanted[num_wanted++] = i;
   }

   while (reader_next(reader, frame.row)) {
      double number = reader_number(frame.row, FRAME_NUMBER);

      frame.id.window = query.window ? query.window : sqlite3_column_int64(frame.row, FRAME_WINDOW);
      frame.id.number = is_natural(number) ? (int64_t)number : -1;
      frame.time = reader_number(frame.row, FRAME_TIME);
      frame.duration = reader_number(frame.row, FRAME_DURATION);
      frame.probe_time = fmax(reader_number(frame.row, FRAME_PROBE), 0);
      if (!is_other_work && !(is_natural(number) && is_natural(frame.duration)))
         fail("%s is damaged: a frame has no number or no duration", reader->path);

      for (uint32_t i = 0; i < num_wanted; i++)
         values[wanted[i]] = reader_number(frame.row, FRAME_FIRST_COUNTER + i);
      visit(data, &frame);
   }
   free(values);
}

static void
visit_rows(const struct reader *reader, bool is_other_work, struct frame_query query,
           frame_visitor *visit, void *data)
{
   if (query.window || !reader->range.is_set) {
      visit_window(reader, is_other_work, query, visit, data);
      return;
   }

   /* The range has other numbers in each window. */
   sqlite3_stmt *windows = reader_query(reader, "SELECT id FROM windows WHERE id > 0 ORDER BY id");
   while (reader_next(reader, windows)) {
      query.window = sqlite3_column_int64(windows, 0);
      visit_window(reader, is_other_work, query, visit, data);
   }
}

void
frames_visit(const struct reader *reader, struct frame_query query, frame_visitor *visit,
             void *data)
{
   visit_rows(reader, false, query, visit, data);
}

void
frames_visit_other_work(const struct reader *reader, struct frame_query query, frame_visitor *visit,
                        void *data)
{
   visit_rows(reader, true, query, visit, data);
}

struct unfinished {
   uint32_t num_counters;
   double *sums;
   frame_visitor *visit;
   void *data;
};

static void
add_part(void *data, const struct frame *part)
{
   struct unfinished *unfinished = data;

   for (uint32_t i = 0; i < unfinished->num_counters; i++) {
      if (!isnan(part->values[i]))
         unfinished->sums[i] = part->values[i] + fmax(unfinished->sums[i], 0);
   }
}

static void
visit_whole(void *data, const struct frame *last_part)
{
   struct unfinished *unfinished = data;
   struct frame frame = *last_part;

   add_part(unfinished, last_part);
   frame.values = unfinished->sums;
   frame.is_unfinished = true;
   if (frame.id.number >= 0 && is_natural(frame.duration))
      unfinished->visit(unfinished->data, &frame);
}

/* A program that calls _exit(0) was not cut off. The frame's work is in several rows, as its window
 * and each context that served it leave their own. */
void
frames_visit_unfinished(const struct reader *reader, int64_t window, frame_visitor *visit,
                        void *data)
{
   if (!reader_integer(reader, "SELECT value FROM recording WHERE key = 'status'"))
      return;

   struct unfinished unfinished = {
      reader->counters.count, must_allocate(calloc(reader->counters.count + 1, sizeof(double))),
      visit, data};
   for (uint32_t i = 0; i < reader->counters.count; i++)
      unfinished.sums[i] = NAN;
   frames_visit_other_work(reader, (struct frame_query){window, NULL, "kind = 'shutdown'"},
                           add_part, &unfinished);
   frames_visit_other_work(reader, (struct frame_query){window, NULL, "kind = 'interrupted'"},
                           visit_whole, &unfinished);
   free(unfinished.sums);
}

void
frames_visit_one(const struct reader *reader, struct frame_id id, frame_visitor *visit, void *data)
{
   char condition[40];

   snprintf(condition, sizeof(condition), "frame = %lld", (long long)id.number);
   frames_visit(reader, (struct frame_query){id.window, NULL, condition}, visit, data);
   if (reader_integer(
          reader,
          "SELECT 1 FROM other_work f WHERE kind = 'interrupted' AND f.window = %lld AND %s",
          (long long)id.window, condition))
      frames_visit_unfinished(reader, id.window, visit, data);
}
