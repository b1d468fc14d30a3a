/* SPDX-License-Identifier: MIT */
#include "command/analysis/passes.h"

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

static void
destroy(struct pass *pass)
{
   free(pass->gpu_times.items);
   free(pass->cpu_times.items);
   free(pass);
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

/* The columns of a run. */
enum {
   RUN_NAME,
   RUN_FRAME,
   RUN_IS_SAMPLED,
   RUN_SPANS_FRAMES,
   RUN_FIRST_FIGURE
};

static void
add_probed_run(struct pass *pass, struct probe_sample sample, const double *values)
{
   for (int i = 0; i < PASS_FIGURE_COUNT; i++) {
      if (isnan(values[i]))
         continue;

      pass->probed[i].count++;
      pass->probed[i].sum += sample.weight * values[i];
      pass->probed[i].weight += sample.weight;
      if (i != PASS_FIGURE_GPU_TIME && i != PASS_FIGURE_CPU_TIME)
         sample.work += fmax(values[i], 0);
   }
   if (!isnan(sample.time = values[PASS_FIGURE_GPU_TIME]))
      probe_samples_add(&pass->gpu_times, sample);
   if (!isnan(sample.time = values[PASS_FIGURE_CPU_TIME]))
      probe_samples_add(&pass->cpu_times, sample);
}

static void
add_run(struct passes *passes, const probe_list *probes, sqlite3_stmt *run)
{
   int64_t frame = sqlite3_column_int64(run, RUN_FRAME);
   bool is_startup = frame_is_startup((double)frame);
   bool is_sampled = sqlite3_column_int(run, RUN_IS_SAMPLED);
   double weight = probes_weight(probes, frame);

   /* Slow frames have automatic passes too, and they are no fair sample. */
   if (is_sampled && !weight && !is_startup)
      return;

   struct pass *pass = find_or_add(passes, reader_text(run, RUN_NAME));
   double values[PASS_FIGURE_COUNT];

   pass->runs += is_startup ? 0 : is_sampled ? weight : 1;
   pass->is_sampled |= is_sampled;
   pass->spans_frames |= sqlite3_column_int(run, RUN_SPANS_FRAMES);
   for (int i = 0; i < PASS_FIGURE_COUNT; i++) {
      values[i] = reader_number(run, RUN_FIRST_FIGURE + i);
      measure_add(&pass->figures[i], values[i], is_startup);
   }
   passes->has_gpu_time |= values[PASS_FIGURE_GPU_TIME] > 0;
   if (weight)
      add_probed_run(pass, (struct probe_sample){frame, weight}, values);
}

/* A context that ends no frame has a window all the same, and its work shows beside any other. */
#define IS_OF_WINDOW                                                                               \
   "(p.window = %lld OR p.window NOT IN (SELECT id FROM windows WHERE EXISTS"                      \
   " (SELECT 1 FROM frames f WHERE f.window = id)))"

static void
add_runs(struct passes *passes, const struct reader *reader, const probe_list *probes,
         const char *runs)
{
   sqlite3_stmt *query = reader_query(reader, "%s", runs);

   while (reader_next(reader, query))
      add_run(passes, probes, query);
}

/* Gives the table's places to the costliest names. Sorting the runs by name is slow, so this is
 * only for when there are too many. */
static void
keep_costliest_names(struct passes *passes, const struct reader *reader, const char *runs)
{
   sqlite3_stmt *query = reader_query(
      reader,
      "SELECT name FROM (%s) GROUP BY name ORDER BY coalesce(%s, sum(cpu_time)) DESC LIMIT %d",
      runs, passes->has_gpu_time ? "avg(gpu_time) * count(*)" : "NULL", MAX_NAMES);

   hash_destroy(passes->table, destroy);
   while (reader_next(reader, query))
      find_or_add(passes, reader_text(query, 0));
}

/* `runs` is SQL, which this frees, or NULL if there are none. */
static void
gather(struct passes *passes, const struct reader *reader, const probe_list *probes, char *runs)
{
   *passes = (struct passes){.num_probes = probes->count};
   if (runs)
      add_runs(passes, reader, probes, runs);
   if (HASH_COUNT(passes->table) > MAX_NAMES) {
      keep_costliest_names(passes, reader, runs);
      add_runs(passes, reader, probes, runs);
   }
   sqlite3_free(runs);

   for (struct pass *pass = passes->table; pass; pass = pass->hh.next) {
      pass->probed[PASS_FIGURE_GPU_TIME].sum = probe_samples_sum(&pass->gpu_times);
      pass->probed[PASS_FIGURE_CPU_TIME].sum = probe_samples_sum(&pass->cpu_times);
      pass->cost = own_total(pass, PASS_FIGURE_GPU_TIME);
      if (!passes->has_gpu_time || isnan(pass->cost))
         pass->cost = own_total(pass, PASS_FIGURE_CPU_TIME);
   }
   HASH_SORT(passes->table, costliest_first);
}

void
passes_init(struct passes *passes, const struct reader *reader, int64_t window,
            const probe_list *probes)
{
   gather(passes, reader, probes,
          must_allocate(sqlite3_mprintf(
             "SELECT name, coalesce(last_frame, frame), automatic, last_frame > frame%z"
             " FROM %z p WHERE " IS_OF_WINDOW " ORDER BY context, pass",
             pass_figure_columns(), range_rows(reader, "passes", "pass"), (long long)window)));
}

void
passes_init_programs(struct passes *programs, const struct reader *reader, int64_t window,
                     const probe_list *probes)
{
   gather(programs, reader, probes,
          !reader_integer(reader, "SELECT 1 FROM segments LIMIT 1")
             ? NULL
             : must_allocate(sqlite3_mprintf(
                  "SELECT program name, frame, 1, 0%z FROM %z p"
                  " WHERE program NOT NULL AND " IS_OF_WINDOW " ORDER BY context, segment",
                  pass_figure_columns(), range_rows(reader, "segments", "segment"),
                  (long long)window)));
}

void
passes_finish(struct passes *passes)
{
   hash_destroy(passes->table, destroy);
}

bool
pass_is_startup_only(const struct pass *pass)
{
   return pass->figures[PASS_FIGURE_CPU_TIME].later.count == 0;
}

static double
count_runs(const struct pass *pass, bool in_startup)
{
   return in_startup ? (double)pass->figures[PASS_FIGURE_CPU_TIME].startup.count : pass->runs;
}

uint64_t
pass_runs(const struct pass *pass, bool in_startup)
{
   return (uint64_t)ceil(count_runs(pass, in_startup));
}

double
pass_total(const struct pass *pass, enum pass_figure figure, bool in_startup)
{
   struct total known = measure_total(&pass->figures[figure], in_startup);
   double runs = count_runs(pass, in_startup);
   bool is_sample = pass->is_sampled || (double)known.count < runs;

   if (!known.count)
      return NAN;
   if (!in_startup && is_sample && known.count == pass->probed[figure].count)
      return pass->probed[figure].sum * (runs / pass->probed[figure].weight);
   return known.sum * (runs / (double)known.count);
}
