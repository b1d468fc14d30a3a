/* SPDX-License-Identifier: MIT */

/* Chrome trace JSON. Complete events on one track must nest, and neither the frames of two contexts
 * nor a pass that spans a swap need to. So each context has tracks of its own. */
#include <stdlib.h>

#include "command/export/events.h"
#include "command/output/json.h"
#include "command/support/fail.h"

enum {
   TRACK_FRAMES,
   TRACK_PASSES,
   TRACKS_PER_CONTEXT
};

#define GL_CATEGORY "\"gl\""

#define JOIN_PROCESS(table)                                                                        \
   "LEFT JOIN contexts c ON c.id = " table ".context LEFT JOIN processes p ON p.id = c.process"

static int64_t
track_of(int64_t context, int kind)
{
   return FIRST_CONTEXT_TRACK + context % FIRST_CONTEXT_TRACK * TRACKS_PER_CONTEXT + kind;
}

static void
put_names(const struct reader *reader)
{
   sqlite3_stmt *query = reader_query(reader, "SELECT pid, name FROM processes");
   while (reader_next(reader, query))
      put_name("\"process_name\"", sqlite3_column_int64(query, 0), 0, reader_text(query, 1));

   /* A track has the name that the program gave its thread, which the kernel may not know. */
   query =
      reader_query(reader, "SELECT pid, tid, t.name FROM threads t"
                           " JOIN processes p ON p.id = process WHERE NOT EXISTS (SELECT 1"
                           " FROM tracks WHERE process = p.id AND tid = t.tid AND name NOTNULL)");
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
      struct event event = {GL_CATEGORY, "\"frame\"", pid, track_of(context, TRACK_FRAMES),
                            sqlite3_column_int64(query, TIME)};

      start_complete_event(&event, sqlite3_column_int64(query, DURATION));
      put_field(",\"args\":{\"frame\":", sqlite3_column_int64(query, FRAME));
      put_field(",\"context\":", context);
      put_field(",\"thread\":", sqlite3_column_int64(query, TID));
      put("}}");

      for (uint32_t i = 0; i < reader->counters.count; i++) {
         if (sqlite3_column_type(query, FIRST_COUNTER + i) == SQLITE_NULL)
            continue;
         event.name = names[i];
         start_event("C", &event);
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

static void
put_passes(const struct reader *reader)
{
   enum {
      PID,
      CONTEXT,
      NAME,
      TIME,
      DURATION,
      FIRST_ARGUMENT
   };
   static const char *const arguments[] = {
      ",\"frame\":", ",\"thread\":", ",\"gpu-time\":", ",\"draws\":", ",\"vertices\":"};
   sqlite3_stmt *query = reader_query(
      reader,
      "SELECT p.pid, s.context, s.name, time, duration, frame, tid, gpu_time, draws, vertices"
      " FROM passes s " JOIN_PROCESS("s") " ORDER BY s.context, pass");
   struct nest nest = {0};

   while (reader_next(reader, query)) {
      int64_t pid = sqlite3_column_int64(query, PID),
              context = sqlite3_column_int64(query, CONTEXT);
      char *name = json_quote(reader_text(query, NAME));
      const struct event event = {GL_CATEGORY, name, pid, track_of(context, TRACK_PASSES),
                                  sqlite3_column_int64(query, TIME)};

      start_span(&nest, context, &event, sqlite3_column_int64(query, DURATION));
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
   put_span_tables(reader);
   put("\n]}\n");
}
