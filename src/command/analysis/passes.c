/* SPDX-License-Identifier: MIT */
#include "command/analysis/passes.h"

#include "command/analysis/frames.h"
#include "command/analysis/range.h"
#include "command/support/fail.h"

/* A program may put a number in every name. */
#define MAX_NAMES 10000
#define OTHER_NAMES "(other passes)"

char *
pass_figure_columns(void)
{
   sqlite3_str *sql = sqlite3_str_new(NULL);

   for (enum pass_figure i = 0; i < PASS_FIGURE_COUNT; i++)
      sqlite3_str_appendf(sql, ", %s", pass_figures[i].key);
   return must_allocate(sqlite3_str_finish(sql));
}

static struct pass *
find(struct pass *table, const char *name)
{
   struct pass *pass;

   HASH_FIND_STR(table, name, pass);
   return pass;
}

static struct pass *
find_or_add(struct passes *passes, const char *name)
{
   struct pass *pass = find(passes->table, name);

   if (!pass && HASH_COUNT(passes->table) >= MAX_NAMES)
      pass = find(passes->table, name = OTHER_NAMES);
   if (!pass) {
      size_t length = strlen(name);

      pass = must_allocate(calloc(1, sizeof(*pass) + length + 1));
      memcpy(pass->name, name, length + 1);
      HASH_ADD(hh, passes->table, name, length, pass);
      must_succeed(hash_added(pass));
   }
   return pass;
}

static double
own_total(const struct pass *pass, enum pass_figure figure)
{
   return pass_total(pass, figure, pass_is_startup_only(pass));
}

static int
costliest_first(const struct pass *a, const struct pass *b)
{
   if (pass_is_startup_only(a) != pass_is_startup_only(b))
      return pass_is_startup_only(a) ? 1 : -1;
   if (a->cost != b->cost)
      return COMPARE(b->cost, a->cost);
   return COMPARE(own_total(b, PASS_FIGURE_CPU_TIME), own_total(a, PASS_FIGURE_CPU_TIME));
}

void
passes_init(struct passes *passes, const struct reader *reader, int64_t window)
{
   /* A context that ends no frame has a window all the same, and its passes show beside any other.
    */
   sqlite3_stmt *query =
      reader_query(reader,
                   "SELECT name, coalesce(last_frame, frame)%z,"
                   " last_frame > frame FROM %z p"
                   " WHERE p.window = %lld OR p.window NOT IN (SELECT id FROM windows WHERE EXISTS"
                   " (SELECT 1 FROM frames f WHERE f.window = id)) ORDER BY context, pass",
                   pass_figure_columns(), range_rows(reader, "passes", "pass"), (long long)window);

   *passes = (struct passes){0};
   while (reader_next(reader, query)) {
      struct pass *pass = find_or_add(passes, reader_text(query, 0));
      bool is_startup = frame_is_startup(reader_number(query, 1));

      pass->spans_frames |= sqlite3_column_int(query, 2 + PASS_FIGURE_COUNT);
      for (int i = 0; i < PASS_FIGURE_COUNT; i++) {
         double value = reader_number(query, 2 + i);

         measure_add(&pass->figures[i], value, is_startup);
         passes->has_gpu_time |= i == PASS_FIGURE_GPU_TIME && value > 0;
      }
   }

   for (struct pass *pass = passes->table; pass; pass = pass->hh.next) {
      pass->cost = own_total(pass, PASS_FIGURE_GPU_TIME);
      if (!passes->has_gpu_time || isnan(pass->cost))
         pass->cost = own_total(pass, PASS_FIGURE_CPU_TIME);
   }
   HASH_SORT(passes->table, costliest_first);
}

void
passes_finish(struct passes *passes)
{
   hash_destroy(passes->table, free);
}

const struct pass *
passes_find(const struct passes *passes, const char *name)
{
   return find(passes->table, name);
}

bool
pass_is_startup_only(const struct pass *pass)
{
   return pass->figures[PASS_FIGURE_CPU_TIME].count == 0;
}

uint64_t
pass_runs(const struct pass *pass, bool in_startup)
{
   return measure_total(&pass->figures[PASS_FIGURE_CPU_TIME], in_startup).count;
}

double
pass_total(const struct pass *pass, enum pass_figure figure, bool in_startup)
{
   struct total known = measure_total(&pass->figures[figure], in_startup);

   return known.count ? known.sum * ((double)pass_runs(pass, in_startup) / (double)known.count)
                      : NAN;
}
