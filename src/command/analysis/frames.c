/* SPDX-License-Identifier: MIT */
#include "command/analysis/frames.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/analysis/scan.h"
#include "command/support/fail.h"

enum {
   CONTEXT,
   NUMBER,
   TIME,
   DURATION,
   FIRST_COUNTER
};

struct walk {
   const struct reader *reader;
   frame_visitor *visit;
   void *data;
   struct frame frame;
};

static bool
is_natural(double number)
{
   return number >= 0 && number < 0x1p63;
}

static void
visit_row(void *data, const char *name, const double *numbers)
{
   struct walk *walk = data;
   struct frame *frame = &walk->frame;

   if (!is_natural(numbers[CONTEXT]) || !is_natural(numbers[NUMBER]) ||
       !is_natural(numbers[DURATION]))
      fail("%s is damaged: a frame has no number or no duration", walk->reader->path);

   struct frame_id id = {(int64_t)numbers[CONTEXT], (int64_t)numbers[NUMBER]};
   bool starts_later_context = frame->values && id.context != frame->id.context;

   frame->position += starts_later_context ? 1 : (double)(id.number - frame->id.number);
   frame->id = id;
   frame->time = numbers[TIME];
   frame->duration = numbers[DURATION];
   frame->values = numbers + FIRST_COUNTER;
   walk->visit(walk->data, frame);
}

static void
visit_where(const struct reader *reader, const char *condition, frame_visitor *visit, void *data)
{
   static const char *const fixed[FIRST_COUNTER] = {"context", "frame", "time", "duration"};
   unsigned num_columns = FIRST_COUNTER + reader->counters.count;
   const char **columns = must_allocate(calloc(num_columns, sizeof(*columns)));
   struct walk walk = {reader, visit, data};

   memcpy(columns, fixed, sizeof(fixed));
   for (uint32_t i = 0; i < reader->counters.count; i++)
      columns[FIRST_COUNTER + i] = reader->counters.items[i].column;
   scan_table(reader, &(struct scan){NULL, columns, num_columns, "frames", condition}, visit_row,
              &walk);
   free(columns);
}

void
frames_visit(const struct reader *reader, frame_visitor *visit, void *data)
{
   visit_where(reader, NULL, visit, data);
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
   sqlite3_stmt *query = reader_query(reader, "SELECT count(*) FROM frames");
   uint64_t count = 0;

   while (reader_next(reader, query))
      count = sqlite3_column_int64(query, 0);
   return count;
}
