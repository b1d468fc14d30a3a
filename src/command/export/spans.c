/* SPDX-License-Identifier: MIT */

/* The span sink's tables as trace events. */
#include <math.h>
#include <stdlib.h>

#include "command/export/events.h"
#include "command/support/fail.h"
#include "command/support/json.h"

/* The leading columns of every query here. */
enum {
   TRACK,
   TIME,
   LABEL,
   FIRST_OWN_COLUMN
};

/* The file may come from anybody, and this text goes out as it is. */
#define SOUND_ARGUMENTS "iif(args NOTNULL AND json_valid(args) AND args LIKE '{\"%%', args, NULL)"

struct label {
   int64_t id;
   char *category, *name; /* quoted; NULL in an empty slot */
};

struct track {
   int64_t id;
   int64_t pid, tid;
};

/* A join for each event would double the time, and whole tables could be of any size. */
struct lookup {
   const struct reader *reader;
   struct label labels[4096];
   struct track tracks[1024];
};

#define TRACK_QUERY                                                                                \
   "SELECT pid, coalesce(tid, %d + t.id %% %d), t.name FROM tracks t"                              \
   " JOIN processes p ON p.id = process"

static void
finish_label(struct label *label)
{
   free(label->category);
   free(label->name);
}

static const struct label *
find_label(struct lookup *lookup, int64_t id)
{
   struct label *label = &lookup->labels[(uint64_t)id % ARRAY_SIZE(lookup->labels)];

   if (label->name && label->id == id)
      return label;

   /* A trace's category is a list. With max() there is a row even if the label is missing. */
   sqlite3_stmt *query =
      reader_query(lookup->reader,
                   "SELECT category || iif(domain = '', '', ',' || domain),"
                   " iif(category = 'counter' AND domain != '', domain || '.', '')"
                   " || name, max(id) FROM labels WHERE id = %lld",
                   (long long)id);
   while (reader_next(lookup->reader, query)) {
      finish_label(label);
      *label =
         (struct label){id, json_quote(reader_text(query, 0)), json_quote(reader_text(query, 1))};
   }
   return label;
}

static const struct track *
find_track(struct lookup *lookup, int64_t id)
{
   struct track *track = &lookup->tracks[(uint64_t)id % ARRAY_SIZE(lookup->tracks)];

   if (track->id == id)
      return track;

   sqlite3_stmt *query = reader_query(lookup->reader, TRACK_QUERY " WHERE t.id = %lld",
                                      FIRST_NAMED_TRACK, FIRST_NAMED_TRACK, (long long)id);
   *track = (struct track){id};
   while (reader_next(lookup->reader, query))
      *track = (struct track){id, sqlite3_column_int64(query, 0), sqlite3_column_int64(query, 1)};
   return track;
}

/* `place` is the column of a track, which a time follows. */
static struct event
read_event(struct lookup *lookup, sqlite3_stmt *query, int place)
{
   const struct label *label = find_label(lookup, sqlite3_column_int64(query, LABEL));
   const struct track *track = find_track(lookup, sqlite3_column_int64(query, place));

   return (struct event){label->category, label->name, track->pid, track->tid,
                         sqlite3_column_int64(query, place + TIME)};
}

/* From the columns `value` and `args`, which come first of a query's own. */
static void
end_with_arguments(sqlite3_stmt *query)
{
   const char *arguments = (const char *)sqlite3_column_text(query, FIRST_OWN_COLUMN + 1);

   if (sqlite3_column_type(query, FIRST_OWN_COLUMN) != SQLITE_NULL) {
      put_field(",\"args\":{\"value\":", sqlite3_column_int64(query, FIRST_OWN_COLUMN));
      put(arguments ? "," : "}");
   } else if (arguments) {
      put(",\"args\":{");
   }
   if (arguments)
      put(arguments + 1);
   put("}");
}

static void
put_track_names(const struct reader *reader)
{
   sqlite3_stmt *query = reader_query(reader, TRACK_QUERY " WHERE t.name NOTNULL",
                                      FIRST_NAMED_TRACK, FIRST_NAMED_TRACK);

   while (reader_next(reader, query))
      put_name("\"thread_name\"", sqlite3_column_int64(query, 0), sqlite3_column_int64(query, 1),
               reader_text(query, 2));
}

static void
put_spans(struct lookup *lookup)
{
   sqlite3_stmt *query =
      reader_query(lookup->reader,
                   "SELECT track, time, label, value, " SOUND_ARGUMENTS
                   ", duration FROM spans WHERE track IN (SELECT id FROM tracks) AND %z"
                   " ORDER BY track, time, duration DESC",
                   range_has_time(lookup->reader, "time"));
   struct nest nest = {0};

   while (reader_next(lookup->reader, query)) {
      struct event event = read_event(lookup, query, TRACK);

      start_span(&nest, sqlite3_column_int64(query, TRACK), &event,
                 sqlite3_column_int64(query, FIRST_OWN_COLUMN + 2));
      end_with_arguments(query);
   }
}

static void
put_instants(struct lookup *lookup)
{
   sqlite3_stmt *query =
      reader_query(lookup->reader,
                   "SELECT track, time, label, value, " SOUND_ARGUMENTS " FROM instants WHERE %z",
                   range_has_time(lookup->reader, "time"));

   while (reader_next(lookup->reader, query)) {
      struct event event = read_event(lookup, query, TRACK);

      start_event("I", &event);
      put(",\"s\":\"t\"");
      end_with_arguments(query);
   }
}

static void
put_samples(struct lookup *lookup)
{
   sqlite3_stmt *query =
      reader_query(lookup->reader, "SELECT track, time, label, value FROM samples WHERE %z",
                   range_has_time(lookup->reader, "time"));

   while (reader_next(lookup->reader, query)) {
      struct event event = read_event(lookup, query, TRACK);
      bool is_integer = sqlite3_column_type(query, FIRST_OWN_COLUMN) == SQLITE_INTEGER;
      double value = sqlite3_column_double(query, FIRST_OWN_COLUMN);

      start_event("C", &event);
      put(",\"args\":{\"value\":");
      if (is_integer)
         put_integer(sqlite3_column_int64(query, FIRST_OWN_COLUMN));
      else
         printf("%.15g", isfinite(value) ? value : 0);
      put("}}");
   }
}

static void
put_flows(struct lookup *lookup)
{
   sqlite3_stmt *query = reader_query(
      lookup->reader, "SELECT track, time, label, end_track, end_time FROM flows WHERE %z",
      range_has_time(lookup->reader, "time"));

   for (int64_t id = 1; reader_next(lookup->reader, query); id++) {
      struct event from = read_event(lookup, query, TRACK);
      struct event to = read_event(lookup, query, FIRST_OWN_COLUMN);

      start_event("s", &from);
      put_field(",\"id\":", id);
      put("}");
      start_event("f", &to);
      put_field(",\"bp\":\"e\",\"id\":", id);
      put("}");
   }
}

void
put_span_tables(const struct reader *reader)
{
   struct lookup *lookup = must_allocate(calloc(1, sizeof(*lookup)));

   lookup->reader = reader;
   put_track_names(reader);
   put_spans(lookup);
   put_instants(lookup);
   put_samples(lookup);
   put_flows(lookup);

   for (size_t i = 0; i < ARRAY_SIZE(lookup->labels); i++)
      finish_label(&lookup->labels[i]);
   free(lookup);
}
