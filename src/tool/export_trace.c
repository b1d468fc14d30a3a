/* SPDX-License-Identifier: MIT */

/* Chrome trace JSON. Complete events on one track must nest, and neither the frames of two contexts
 * nor a pass that spans a swap need to. So each context has tracks of its own. */
#include <stdlib.h>
#include <string.h>

#include "tool/export.h"
#include "tool/json.h"
#include "util/fail.h"

/* Above every real thread id. */
#define FIRST_TRACK (1 << 23)

enum {
   TRACK_FRAMES,
   TRACK_PASSES,
   TRACKS_PER_CONTEXT
};

#define JOIN_PROCESS(table)                                                                        \
   "LEFT JOIN contexts c ON c.id = " table ".context LEFT JOIN processes p ON p.id = c.process"

static void
put(const char *text)
{
   fputs_unlocked(text, stdout);
}

static void
put_field(const char *key, int64_t value)
{
   put(key);
   put_integer(value);
}

static void
put_microseconds(const char *key, int64_t ns)
{
   int fraction = (int)(MAX2(ns, 0) % 1000);
   const char decimals[] = {'.', '0' + fraction / 100, '0' + fraction / 10 % 10,
                            '0' + fraction % 10, '\0'};

   put_field(key, MAX2(ns, 0) / 1000);
   put(decimals);
}

/* Leaves the event open. */
static void
start_event(const char *phase, const char *quoted_name, int64_t pid, int64_t tid, int64_t time)
{
   static bool has_started;

   put(has_started ? ",\n{\"ph\":\"" : "\n{\"ph\":\"");
   has_started = true;
   put(phase);
   put("\",\"cat\":\"gl\",\"name\":");
   put(quoted_name);
   put_field(",\"pid\":", pid);
   put_field(",\"tid\":", tid);
   put_microseconds(",\"ts\":", time);
}

static void
put_name(const char *quoted_kind, int64_t pid, int64_t tid, const char *name)
{
   char *quoted = json_quote(name);

   start_event("M", quoted_kind, pid, tid, 0);
   printf(",\"args\":{\"name\":%s}}", quoted);
   free(quoted);
}

static int64_t
track_of(int64_t context, int kind)
{
   return FIRST_TRACK + context % FIRST_TRACK * TRACKS_PER_CONTEXT + kind;
}

static void
put_names(const struct reader *reader)
{
   sqlite3_stmt *query = reader_query(reader, "SELECT pid, name FROM processes");
   while (reader_next(reader, query))
      put_name("\"process_name\"", sqlite3_column_int64(query, 0), 0, reader_text(query, 1));

   query = reader_query(
      reader, "SELECT pid, tid, t.name FROM threads t JOIN processes p ON p.id = process");
   while (reader_next(reader, query))
      put_name("\"thread_name\"", sqlite3_column_int64(query, 0), sqlite3_column_int64(query, 1),
               reader_text(query, 2));

   /* A context's tracks are named after the thread of its first frame. */
   query = reader_query(
      reader,
      "SELECT pid, c.id, kind, coalesce((SELECT name || ': ' FROM threads WHERE process = "
      "c.process AND tid ="
      " (SELECT tid FROM frames WHERE context = c.id LIMIT 1)), '') || 'context ' || c.id || label"
      " FROM contexts c JOIN processes p ON p.id = c.process,"
      " (SELECT %d kind, ' frames' label UNION SELECT %d, ' passes')",
      TRACK_FRAMES, TRACK_PASSES);
   while (reader_next(reader, query)) {
      put_name("\"thread_name\"", sqlite3_column_int64(query, 0),
               track_of(sqlite3_column_int64(query, 1), sqlite3_column_int(query, 2)),
               reader_text(query, 3));
   }
}

static void
put_frames(const struct reader *reader)
{
   enum {
      PID,
      CONTEXT,
      FRAME,
      TID,
      TIME,
      DURATION,
      FIRST_COUNTER
   };
   sqlite3_stmt *query =
      reader_query_frames(reader, "p.pid, f.context, f.frame, f.tid, f.time, f.duration",
                          JOIN_PROCESS("f") " ORDER BY f.context, f.frame");
   char **names = must_allocate(calloc(reader->counters.count + 1, sizeof(*names)));

   for (uint32_t i = 0; i < reader->counters.count; i++)
      names[i] = json_quote(reader->counters.items[i].name);

   while (reader_next(reader, query)) {
      int64_t pid = sqlite3_column_int64(query, PID),
              context = sqlite3_column_int64(query, CONTEXT);
      int64_t time = sqlite3_column_int64(query, TIME), track = track_of(context, TRACK_FRAMES);

      start_event("X", "\"frame\"", pid, track, time);
      put_microseconds(",\"dur\":", sqlite3_column_int64(query, DURATION));
      put_field(",\"args\":{\"frame\":", sqlite3_column_int64(query, FRAME));
      put_field(",\"context\":", context);
      put_field(",\"thread\":", sqlite3_column_int64(query, TID));
      put("}}");

      for (uint32_t i = 0; i < reader->counters.count; i++) {
         if (sqlite3_column_type(query, FIRST_COUNTER + i) == SQLITE_NULL)
            continue;
         start_event("C", names[i], pid, track, time);
         put_field(",\"id\":", context);
         put(",\"args\":{\"value\":");
         put_value(query, FIRST_COUNTER + i, &reader->counters.items[i]);
         put("}}");
      }
   }

   for (uint32_t i = 0; i < reader->counters.count; i++)
      free(names[i]);
   free(names);
}

/* The passes that are open at a moment, outermost first. */
struct nest {
   int64_t context;
   unsigned depth;
   int64_t ends[64];
};

/* A debug group and a marker can overlap without nesting. */
static bool
fits_in_nest(struct nest *nest, int64_t context, int64_t start, int64_t end)
{
   if (context != nest->context)
      *nest = (struct nest){context};
   while (nest->depth && nest->ends[nest->depth - 1] <= start)
      nest->depth--;
   if (nest->depth == ARRAY_SIZE(nest->ends) || (nest->depth && nest->ends[nest->depth - 1] < end))
      return false;

   nest->ends[nest->depth++] = end;
   return true;
}

static void
put_passes(const struct reader *reader)
{
   enum {
      PID,
      CONTEXT,
      PASS,
      NAME,
      TIME,
      DURATION,
      FIRST_ARGUMENT
   };
   static const char *const arguments[] = {
      ",\"frame\":", ",\"thread\":", ",\"gpu-time\":", ",\"draws\":", ",\"vertices\":"};
   sqlite3_stmt *query = reader_query(
      reader,
      "SELECT p.pid, s.context, pass, s.name, time, duration, frame, tid, gpu_time, draws, vertices"
      " FROM passes s " JOIN_PROCESS("s") " ORDER BY s.context, pass");
   struct nest nest = {0};

   while (reader_next(reader, query)) {
      int64_t pid = sqlite3_column_int64(query, PID),
              context = sqlite3_column_int64(query, CONTEXT);
      int64_t start = sqlite3_column_int64(query, TIME),
              duration = sqlite3_column_int64(query, DURATION);
      int64_t end = (int64_t)((uint64_t)start + duration), track = track_of(context, TRACK_PASSES);
      char *name = json_quote(reader_text(query, NAME));

      if (fits_in_nest(&nest, context, start, end)) {
         start_event("X", name, pid, track, start);
         put_microseconds(",\"dur\":", duration);
      } else {
         for (int edge = 0; edge < 2; edge++) {
            start_event(edge ? "e" : "b", name, pid, track, edge ? end : start);
            printf(",\"id\":\"%lld.%lld\"%s", (long long)context, sqlite3_column_int64(query, PASS),
                   edge ? "" : "}");
         }
      }

      put_field(",\"args\":{\"context\":", context);
      for (size_t i = 0; i < ARRAY_SIZE(arguments); i++) {
         if (sqlite3_column_type(query, FIRST_ARGUMENT + i) != SQLITE_NULL)
            put_field(arguments[i], sqlite3_column_int64(query, FIRST_ARGUMENT + i));
      }
      put("}}");
      free(name);
   }
}

void
export_trace(const struct reader *reader)
{
   put("{\"displayTimeUnit\":\"ms\",\"traceEvents\":[");
   put_names(reader);
   put_frames(reader);
   put_passes(reader);
   put("\n]}\n");
}
