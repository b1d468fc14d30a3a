/* SPDX-License-Identifier: MIT */
#include "command/analysis/draws.h"

#include "command/analysis/passes.h"
#include "command/analysis/range.h"
#include "command/support/fail.h"

enum {
   DRAW_PASS,
   DRAW_PROGRAM,
   DRAW_FRAME,
   DRAW_INDEX,
   DRAW_NUM_SAMPLES,
   DRAW_COUNT,
   DRAW_FIRST_FIGURE
};

void
draws_init(struct draws *draws, const struct reader *reader, int64_t window, unsigned limit)
{
   *draws = (struct draws){0};
   if (!reader_integer(reader, "SELECT 1 FROM segments LIMIT 1"))
      return;

   sqlite3_stmt *query = reader_query(
      reader,
      "WITH placed AS (SELECT *, sum(draws) OVER"
      " (PARTITION BY context, frame, pass, program ORDER BY segment) place"
      " FROM %z s WHERE s.window = %lld AND program NOT NULL"
      " AND (frame > 0 OR NOT EXISTS (SELECT 1 FROM probes WHERE frame > 0))),"
      " ranked AS (SELECT *, row_number() OVER (same ORDER BY gpu_time) rank,"
      " count(*) OVER same samples FROM placed WHERE draws = 1 AND gpu_time NOT NULL"
      " WINDOW same AS (PARTITION BY pass, program, place))"
      " SELECT pass, program, frame, first_draw, samples, count(*) OVER ()%z FROM ranked"
      " WHERE rank = (samples + 1) / 2 ORDER BY gpu_time DESC LIMIT %u",
      range_rows(reader, "segments", "segment"), (long long)window, pass_figure_columns(), limit);

   while (reader_next(reader, query)) {
      struct draw draw = {must_allocate(strdup(reader_text(query, DRAW_PASS))),
                          must_allocate(strdup(reader_text(query, DRAW_PROGRAM))),
                          sqlite3_column_int64(query, DRAW_FRAME),
                          sqlite3_column_int64(query, DRAW_INDEX),
                          sqlite3_column_int64(query, DRAW_NUM_SAMPLES)};

      for (int i = 0; i < PASS_FIGURE_COUNT; i++)
         draw.figures[i] = reader_number(query, DRAW_FIRST_FIGURE + i);
      draws->count = sqlite3_column_int64(query, DRAW_COUNT);
      must_succeed(array_push(&draws->costliest, draw));
   }
}

void
draws_finish(struct draws *draws)
{
   array_foreach (draw, &draws->costliest) {
      free(draw->pass);
      free(draw->program);
   }
   free(draws->costliest.items);
}
