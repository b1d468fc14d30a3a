/* SPDX-License-Identifier: MIT */

/* Holds one frame's passes against those of the probe frames around it. */
#include <stdio.h>

#include "command/analysis/passes.h"
#include "command/analysis/range.h"
#include "command/support/fail.h"

#define NUM_USUAL_FRAMES 5
#define MIN_RATIO 2

static const enum pass_figure counts[] = {PASS_FIGURE_FRAGMENTS, PASS_FIGURE_VERTICES,
                                          PASS_FIGURE_DRAWS};

/* Each count in the frame in question, and then in the usual ones. A pass that did not run has 0.
 */
typedef double sums[ARRAY_SIZE(counts)][1 + NUM_USUAL_FRAMES];

struct named_sums {
   UT_hash_handle hh;
   sums sums;
   char name[];
};

struct inquiry {
   struct named_sums *passes;
   sums whole_frames;
   unsigned num_frames;
};

static void
add_pass(struct inquiry *inquiry, sqlite3_stmt *row)
{
   const char *name = reader_text(row, 0);
   bool is_outermost = sqlite3_column_int(row, 1);
   struct named_sums *pass;

   HASH_FIND_STR(inquiry->passes, name, pass);
   if (!pass && !inquiry->num_frames) {
      size_t length = strlen(name);

      pass = must_allocate(calloc(1, sizeof(*pass) + length + 1));
      memcpy(pass->name, name, length + 1);
      HASH_ADD(hh, inquiry->passes, name, length, pass);
      must_succeed(hash_added(pass));
   }
   for (size_t i = 0; i < ARRAY_SIZE(counts); i++) {
      double value = reader_number(row, 2 + counts[i]);

      if (pass)
         pass->sums[i][inquiry->num_frames] += value;
      if (is_outermost && !isnan(value))
         inquiry->whole_frames[i][inquiry->num_frames] += value;
   }
}

/* Adds each frame that the query gives, as its number, time and duration. */
static void
add_frames(struct inquiry *inquiry, const struct reader *reader, int64_t window,
           sqlite3_stmt *frames)
{
   while (reader_next(reader, frames)) {
      int64_t time = MIN2(sqlite3_column_int64(frames, 1), NO_END / 2);
      int64_t end = MAX2(time, 0) + MIN2(sqlite3_column_int64(frames, 2), NO_END / 2);
      sqlite3_stmt *rows = reader_query(
         reader,
         "SELECT name, depth = 0 OR automatic%z FROM %z p"
         " WHERE p.window = %lld AND frame = %lld AND coalesce(last_frame, frame) = frame",
         pass_figure_columns(), range_rows_between(reader, "passes", "pass", time, end),
         (long long)window, sqlite3_column_int64(frames, 0));

      while (reader_next(reader, rows))
         add_pass(inquiry, rows);
      inquiry->num_frames++;
   }
}

static int
compare_numbers(const void *a, const void *b)
{
   return COMPARE(*(const double *)a, *(const double *)b);
}

/* The median of the usual frames that have the count, or NaN. */
static double
usual_of(const double *sums_of_count, unsigned num_frames)
{
   double known[NUM_USUAL_FRAMES];
   unsigned count = 0;

   for (unsigned i = 1; i < num_frames; i++) {
      if (!isnan(sums_of_count[i]))
         known[count++] = sums_of_count[i];
   }
   qsort(known, count, sizeof(*known), compare_numbers);
   return count ? known[(count - 1) / 2] : NAN;
}

/* A group rises by as much as the one inside it that is to blame, but by a smaller ratio. */
static void
consider(const struct inquiry *inquiry, const struct named_sums *pass, size_t count,
         struct pass_rise *best)
{
   double value = pass->sums[count][0], usual = usual_of(pass->sums[count], inquiry->num_frames);
   double share =
      (value - usual) / MAX2(usual_of(inquiry->whole_frames[count], inquiry->num_frames), 1);
   double ratio = value / usual;

   if (ratio >= MIN_RATIO &&
       (share > best->share || (share == best->share && ratio > best->ratio))) {
      *best = (struct pass_rise){.figure = counts[count], value, usual, ratio, share};
      snprintf(best->name, sizeof(best->name), "%s", pass->name);
   }
}

#define SELECT_FRAMES "SELECT frame, time, duration FROM frames f WHERE f.window = %lld AND frame "

bool
passes_find_rise(const struct reader *reader, struct frame_id frame, struct frame_numbers unusual,
                 struct pass_rise *rise)
{
   long long window = frame.window, number = frame.number, first = unusual.first,
             last = unusual.last;
   struct inquiry inquiry = {0};

   add_frames(&inquiry, reader, window,
              reader_query(reader, SELECT_FRAMES "= %lld LIMIT 1", window, number));
   if (inquiry.passes) {
      add_frames(
         &inquiry, reader, window,
         reader_query(reader,
                      SELECT_FRAMES "IN (SELECT frame FROM probes p WHERE p.window = %lld "
                                    "AND NOT by_draw AND frame AND frame NOT BETWEEN %lld AND %lld"
                                    " ORDER BY abs(frame - %lld) LIMIT %d) LIMIT %d",
                      window, window, first, last, number, NUM_USUAL_FRAMES, NUM_USUAL_FRAMES));
   }

   /* Without probes there are only groups, which every frame has. */
   if (inquiry.passes && inquiry.num_frames == 1) {
      add_frames(&inquiry, reader, window,
                 reader_query(reader,
                              SELECT_FRAMES "BETWEEN 1 AND %lld - 1 ORDER BY frame DESC LIMIT %d",
                              window, first, NUM_USUAL_FRAMES));
   }

   *rise = (struct pass_rise){0};
   for (const struct named_sums *pass = inquiry.passes; pass; pass = pass->hh.next) {
      for (size_t count = 0; count < ARRAY_SIZE(counts); count++)
         consider(&inquiry, pass, count, rise);
   }
   hash_destroy(inquiry.passes, free);
   return rise->share > 0;
}
