/* SPDX-License-Identifier: MIT */
#include "command/recording/span_writer.h"

#include <stdlib.h>

#include "command/recording/writer.h"
#include "command/support/fail.h"

/* Starting a statement costs as much as inserting a row. */
#define BATCH_SIZE 64

/* Durations that agree in this many leading bits share a row of span_totals. */
#define BUCKET_BITS 8
#define TOTALS_CACHE_BITS 14

static const struct {
   const char *name;
   const char *row;
} layouts[EVENT_TABLE_COUNT] = {
   [EVENT_SPAN] = {"spans", "(?, ?, ?, ?, ?, ?, ?)"},
   [EVENT_INSTANT] = {"instants", "(?, ?, ?, ?, ?)"},
   [EVENT_SAMPLE] = {"samples", "(?, ?, ?, ?)"},
   [EVENT_FLOW] = {"flows", "(?, ?, ?, ?, ?)"},
};

struct batch {
   sqlite3_stmt *insert_all, *insert_one;
   unsigned count;
   struct event_row rows[BATCH_SIZE];
};

/* What is still to be added to a row of span_totals. */
struct total {
   int64_t label, bucket;
   int64_t count;
   uint64_t duration, value;
};

struct span_writer {
   struct writer *writer;
   sqlite3_stmt *add_label, *add_thread_track, *add_named_track, *add_total;
   int64_t num_spans;
   struct batch batches[EVENT_TABLE_COUNT];
   bool has_totals;
   struct total totals[1 << TOTALS_CACHE_BITS];
};

struct span_writer *
span_writer_create(struct writer *writer)
{
   struct span_writer *spans = must_allocate(calloc(1, sizeof(*spans)));

   spans->writer = writer;
   return spans;
}

static void
empty_batch(struct batch *batch)
{
   while (batch->count)
      sqlite3_free(batch->rows[--batch->count].arguments);
}

void
span_writer_destroy(struct span_writer *spans)
{
   for (struct batch *batch = spans->batches; batch < spans->batches + EVENT_TABLE_COUNT; batch++) {
      empty_batch(batch);
      sqlite3_finalize(batch->insert_all);
      sqlite3_finalize(batch->insert_one);
   }
   sqlite3_finalize(spans->add_label);
   sqlite3_finalize(spans->add_thread_track);
   sqlite3_finalize(spans->add_named_track);
   sqlite3_finalize(spans->add_total);
   free(spans);
}

/* Prepares it on first use, since most recordings have no spans. False after an error. */
static bool
is_ready(struct span_writer *spans, sqlite3_stmt **statement, const char *sql)
{
   if (!*statement && !spans->writer->error)
      *statement = writer_prepare(spans->writer, sqlite3_mprintf("%s", sql));
   return !spans->writer->error;
}

int64_t
span_writer_label(struct span_writer *spans, char *const strings[LABEL_STRING_COUNT])
{
   if (!is_ready(spans, &spans->add_label,
                 "INSERT INTO labels VALUES (NULL, ?, ?, ?)"
                 " ON CONFLICT DO UPDATE SET name = name RETURNING id"))
      return 0;

   for (int i = 0; i < LABEL_STRING_COUNT; i++)
      sqlite3_bind_text(spans->add_label, i + 1, strings[i], -1, SQLITE_STATIC);
   return writer_execute(spans->writer, spans->add_label);
}

#define KEEP_TRACK " ON CONFLICT DO UPDATE SET name = coalesce(excluded.name, name) RETURNING id"

int64_t
span_writer_thread_track(struct span_writer *spans, uint32_t process, int32_t tid, const char *name)
{
   if (!is_ready(spans, &spans->add_thread_track,
                 "INSERT INTO tracks VALUES (NULL, ?, ?, ?)" KEEP_TRACK))
      return 0;

   sqlite3_bind_int64(spans->add_thread_track, 1, process);
   sqlite3_bind_int(spans->add_thread_track, 2, tid);
   sqlite3_bind_text(spans->add_thread_track, 3, name, -1, SQLITE_STATIC);
   return writer_execute(spans->writer, spans->add_thread_track);
}

int64_t
span_writer_named_track(struct span_writer *spans, uint32_t process, int64_t label)
{
   if (!is_ready(
          spans, &spans->add_named_track,
          "INSERT INTO tracks SELECT NULL, ?, NULL, name FROM labels WHERE id = ?" KEEP_TRACK))
      return 0;

   sqlite3_bind_int64(spans->add_named_track, 1, process);
   sqlite3_bind_int64(spans->add_named_track, 2, label);
   return writer_execute(spans->writer, spans->add_named_track);
}

static void
write_total(struct span_writer *spans, struct total *total)
{
   const int64_t columns[] = {total->label, total->bucket, total->count, total->duration,
                              total->value};

   if (is_ready(spans, &spans->add_total,
                "INSERT INTO span_totals VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET"
                " count = count + ?3, duration = duration + ?4, value = value + ?5")) {
      for (size_t i = 0; i < ARRAY_SIZE(columns); i++)
         sqlite3_bind_int64(spans->add_total, i + 1, columns[i]);
      writer_execute(spans->writer, spans->add_total);
   }
   *total = (struct total){0};
}

static void
add_to_totals(struct span_writer *spans, const struct event_row *row)
{
   uint64_t duration = row->end_time - row->time;
   int shift = MAX2(64 - __builtin_clzll(duration | 1) - BUCKET_BITS, 0);
   int64_t bucket = duration >> shift << shift;

   /* A label's buckets lie side by side, from a place that the golden ratio picks. */
   size_t first = row->label * UINT64_C(0x9e3779b97f4a7c15) >> (64 - TOTALS_CACHE_BITS);
   size_t rank = ((size_t)shift << (BUCKET_BITS - 1)) + (duration >> shift);
   struct total *total = &spans->totals[(first + rank) % ARRAY_SIZE(spans->totals)];

   if (total->count && (total->label != row->label || total->bucket != bucket))
      write_total(spans, total);
   total->label = row->label;
   total->bucket = bucket;
   total->count++;
   total->duration += duration;
   total->value += row->has_value ? row->value : 0;
   spans->has_totals = true;
}

/* Returns the next parameter. Those that it passes over stay NULL. */
static int
bind_row(struct span_writer *spans, sqlite3_stmt *insert, int next, enum event_table table,
         const struct event_row *row)
{
   sqlite3_bind_int64(insert, next++, row->track);
   sqlite3_bind_int64(insert, next++, row->time);
   if (table == EVENT_SPAN) {
      sqlite3_bind_int64(insert, next++, row->end_time - row->time);
      sqlite3_bind_int64(insert, next++, ++spans->num_spans);
   } else if (table == EVENT_FLOW) {
      sqlite3_bind_int64(insert, next++, row->end_track);
      sqlite3_bind_int64(insert, next++, row->end_time);
   }
   sqlite3_bind_int64(insert, next++, row->label);

   if (table == EVENT_SAMPLE)
      sqlite3_bind_double(insert, next++, row->real);
   if (table == EVENT_SAMPLE || table == EVENT_FLOW)
      return next;

   if (row->has_value)
      sqlite3_bind_int64(insert, next, row->value);
   if (row->arguments)
      sqlite3_bind_text(insert, next + 1, row->arguments, -1, SQLITE_STATIC);
   return next + 2;
}

static sqlite3_stmt *
prepare_insert(struct writer *writer, enum event_table table, unsigned num_rows)
{
   sqlite3_str *sql = sqlite3_str_new(writer->db);

   sqlite3_str_appendf(sql, "INSERT OR IGNORE INTO %s VALUES ", layouts[table].name);
   for (unsigned i = 0; i < num_rows; i++)
      sqlite3_str_appendf(sql, "%s%s", i ? ", " : "", layouts[table].row);
   return writer_prepare(writer, sqlite3_str_finish(sql));
}

static void
write_batch(struct span_writer *spans, enum event_table table)
{
   struct batch *batch = &spans->batches[table];
   unsigned step = batch->count == BATCH_SIZE ? BATCH_SIZE : 1;
   sqlite3_stmt **insert = step == 1 ? &batch->insert_one : &batch->insert_all;

   for (unsigned first = 0; first < batch->count && !spans->writer->error; first += step) {
      int parameter = 1;

      if (!*insert && !(*insert = prepare_insert(spans->writer, table, step)))
         break;
      for (unsigned i = first; i < first + step; i++)
         parameter = bind_row(spans, *insert, parameter, table, &batch->rows[i]);
      writer_execute(spans->writer, *insert);
   }
   empty_batch(batch);
}

void
span_writer_add(struct span_writer *spans, enum event_table table, const struct event_row *row)
{
   struct batch *batch = &spans->batches[table];

   if (table == EVENT_SPAN)
      add_to_totals(spans, row);
   batch->rows[batch->count++] = *row;
   if (batch->count == BATCH_SIZE)
      write_batch(spans, table);
}

void
span_writer_flush(struct span_writer *spans)
{
   for (int table = 0; table < EVENT_TABLE_COUNT; table++)
      write_batch(spans, table);
   for (size_t i = 0; spans->has_totals && i < ARRAY_SIZE(spans->totals); i++) {
      if (spans->totals[i].count)
         write_total(spans, &spans->totals[i]);
   }
   spans->has_totals = false;
}
