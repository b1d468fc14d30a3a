/* SPDX-License-Identifier: MIT */

/* Chrome trace JSON. Complete events on one track must nest, and neither the frames of two windows
 * nor a pass that spans a swap need to. So each window and each context has a track of its own. */
#include <math.h>
#include <stdlib.h>

#include "command/analysis/passes.h"
#include "command/export/events.h"
#include "command/support/fail.h"
#include "command/support/json.h"

enum {
   TRACK_FRAMES,
   TRACK_PASSES,
   TRACK_STUTTERS,
   TRACKS_PER_ID
};

#define GL_CATEGORY "\"gl\""

static int64_t
track_of(int64_t id, int kind)
{
   return FIRST_CONTEXT_TRACK + id % FIRST_CONTEXT_TRACK * TRACKS_PER_ID + kind;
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

   /* These tracks are named after the thread of their first frame or pass. */
   query = reader_query(
      reader,
      "SELECT pid, t.id, kind, coalesce(threads.name || ': ', '') || label FROM ("
      " SELECT id, process, %d kind, 'window ' || id || ' frames' label,"
      "  (SELECT tid FROM frames f WHERE f.window = id LIMIT 1) tid FROM windows UNION ALL"
      " SELECT id, process, %d, 'context ' || id || ' passes',"
      "  (SELECT tid FROM passes WHERE context = id LIMIT 1) FROM contexts) t"
      " JOIN processes p ON p.id = t.process LEFT JOIN threads USING (process, tid)"
      " WHERE t.tid NOTNULL OR kind = %d",
      TRACK_FRAMES, TRACK_PASSES, TRACK_PASSES);
   while (reader_next(reader, query)) {
      put_name("\"thread_name\"", sqlite3_column_int64(query, 0),
               track_of(sqlite3_column_int64(query, 1), sqlite3_column_int(query, 2)),
               reader_text(query, 3));
   }
}

struct frame_writer {
   const struct reader *reader;
   char **counter_names; /* quoted */
   int64_t window;
   double *written; /* each counter's latest value in that window's tracks */
};

static void
put_frame(void *data, const struct frame *frame)
{
   struct frame_writer *writer = data;
   int64_t window = frame->id.window;
   struct event event = {GL_CATEGORY, "\"frame\"", pid_of_window(writer->reader, window),
                         track_of(window, TRACK_FRAMES),
                         sqlite3_column_int64(frame->row, FRAME_TIME)};

   start_complete_event(&event, (int64_t)frame->duration);
   put_field(",\"args\":{\"frame\":", frame->id.number);
   put_field(",\"window\":", window);
   put_field(",\"context\":", sqlite3_column_int64(frame->row, FRAME_CONTEXT));
   put_field(",\"thread\":", sqlite3_column_int64(frame->row, FRAME_THREAD));
   put("}}");

   for (uint32_t i = 0; i < writer->reader->counters.count; i++) {
      if (window != writer->window)
         writer->written[i] = NAN;

      /* A counter's track holds its value until the next event. */
      if (isnan(frame->values[i]) || frame->values[i] == writer->written[i])
         continue;
      writer->written[i] = frame->values[i];
      event.name = writer->counter_names[i];
      start_counter_event(&event);
      put_field(",\"id\":", window);
      put(",\"args\":{\"value\":");
      put_value(writer->reader, frame, i);
      put("}}");
   }
   writer->window = window;
}

static void
put_frames(const struct reader *reader)
{
   char **names = must_allocate(calloc(reader->counters.count + 1, sizeof(*names)));
   double *written = must_allocate(calloc(reader->counters.count + 1, sizeof(*written)));

   for (uint32_t i = 0; i < reader->counters.count; i++)
      names[i] = json_quote(reader->counters.items[i].name);
   frames_visit(reader, (struct frame_query){0}, put_frame,
                &(struct frame_writer){reader, names, -1, written});
   for (uint32_t i = 0; i < reader->counters.count; i++)
      free(names[i]);
   free(names);
   free(written);
}

static void
put_passes(const struct reader *reader)
{
   enum {
      WINDOW,
      CONTEXT,
      NAME,
      TIME,
      DURATION,
      FRAME,
      THREAD,
      FIRST_FIGURE
   };
   sqlite3_stmt *query = reader_query(
      reader,
      "SELECT passes.window, context, name, time, duration, frame, tid%z FROM %z passes"
      " ORDER BY context, pass",
      pass_figure_columns(), range_rows(reader, "passes", "pass"));
   struct nest nest = {0};

   while (reader_next(reader, query)) {
      int64_t context = sqlite3_column_int64(query, CONTEXT),
              pid = pid_of_window(reader, sqlite3_column_int64(query, WINDOW));
      char *name = json_quote(reader_text(query, NAME));
      const struct event event = {GL_CATEGORY, name, pid, track_of(context, TRACK_PASSES),
                                  sqlite3_column_int64(query, TIME)};

      start_span(&nest, context, &event, sqlite3_column_int64(query, DURATION));
      put_field(",\"args\":{\"context\":", context);
      put_field(",\"frame\":", sqlite3_column_int64(query, FRAME));
      put_field(",\"thread\":", sqlite3_column_int64(query, THREAD));
      for (enum pass_figure i = 0; i < PASS_FIGURE_COUNT; i++) {
         if (sqlite3_column_type(query, FIRST_FIGURE + i) != SQLITE_NULL) {
            put(",\"");
            put(pass_figures[i].name);
            put_field("\":", sqlite3_column_int64(query, FIRST_FIGURE + i));
         }
      }
      put("}}");
      free(name);
   }
}

static void
note_end(void *end, const struct frame *frame)
{
   *(double *)end = frame->time + frame->duration;
}

static void
put_stutter(const struct reader *reader, json_t *stutter, bool is_first)
{
   int64_t window = json_integer_value(json_object_get(stutter, "window"));
   char *name = json_quote(json_string_value(json_object_get(stutter, "cause")));
   const struct event event = {"\"stutter\"", name, pid_of_window(reader, window),
                               track_of(window, TRACK_STUTTERS),
                               json_integer_value(json_object_get(stutter, "time"))};
   const struct frame_id last = {window,
                                 json_integer_value(json_object_get(stutter, "last_frame"))};
   double end = (double)event.time;
   char track[48];

   /* A judder lasts longer than its slow frames together. */
   frames_visit_one(reader, last, note_end, &end);

   snprintf(track, sizeof(track), "window %lld stutters", (long long)window);
   if (is_first)
      put_name("\"thread_name\"", event.pid, event.tid, track);

   /* The object's source can be long, and the summary names the object. */
   json_object_del(stutter, "object");
   start_complete_event(&event, (int64_t)fmin(fmax(end - (double)event.time, 0), NO_END));
   put(",\"args\":");
   json_dumpf(stutter, stdout, JSON_COMPACT);
   put("}");
   free(name);
}

static void
put_stutters(const struct reader *reader, struct window_choice choice)
{
   json_t *stutters = read_stutters(reader, choice);

   for (size_t i = 0; i < json_array_size(stutters); i++)
      put_stutter(reader, json_array_get(stutters, i), i == 0);
   json_decref(stutters);
}

static void
put_marks(const struct reader *reader)
{
   sqlite3_stmt *marks = query_marks(reader);

   while (reader_next(reader, marks)) {
      char *name = json_quote(reader_text(marks, 1));

      start_event("I", &(struct event){"\"mark\"", name, 0, 0, sqlite3_column_int64(marks, 0)});
      put(",\"s\":\"g\"}");
      free(name);
   }
}

void
export_trace(const struct reader *reader, struct window_choice choice)
{
   put("{\"displayTimeUnit\":\"ms\",\"traceEvents\":[");
   put_names(reader);
   put_frames(reader);
   put_passes(reader);
   put_stutters(reader, choice);
   put_marks(reader);
   put_span_tables(reader);
   put("\n]}\n");
}
