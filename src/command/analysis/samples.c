/* SPDX-License-Identifier: MIT */
#include "command/analysis/samples.h"

#include <stdlib.h>
#include <string.h>

#define IN_STRETCH " time >= ?3 AND time < ?4 AND s.process = ?1 AND ?2 IN (0, tid)"

static sqlite3_stmt *
bind_stretch(sqlite3_stmt *query, struct stretch stretch)
{
   sqlite3_bind_int64(query, 1, stretch.process);
   sqlite3_bind_int64(query, 2, stretch.tid);
   sqlite3_bind_double(query, 3, stretch.start);
   sqlite3_bind_double(query, 4, stretch.end);
   return query;
}

static enum activity
activity_named(const char *name)
{
   enum activity activity = 0;

   while (activity < ACTIVITY_SYSTEM_CALL && strcmp(name, activity_name(activity)) != 0)
      activity++;
   return activity;
}

static void
visit_samples(const struct reader *reader, struct stretch stretch, bool steady,
              sample_visitor *visit, void *data)
{
   sqlite3_stmt *query = bind_stretch(
      reader_query(reader,
                   "SELECT time, tid, stack, weight, activity, target FROM stack_samples s"
                   " WHERE is_steady = %d AND" IN_STRETCH " ORDER BY time",
                   steady),
      stretch);

   while (reader_next(reader, query)) {
      const struct sampled_stack sample = {
         sqlite3_column_int64(query, 0),        sqlite3_column_int64(query, 1),
         sqlite3_column_int64(query, 2),        (double)sqlite3_column_int64(query, 3),
         activity_named(reader_text(query, 4)), reader_text(query, 5),
      };
      visit(data, &sample);
   }
}

/* Where every frame counted as late, those samples are steady too, and there are more of them. */
void
samples_visit_steady(const struct reader *reader, struct stretch stretch, sample_visitor *visit,
                     void *data)
{
   char *mode = reader_property(reader, "stacks");

   visit_samples(reader, stretch, strcmp(mode, "always") != 0, visit, data);
   free(mode);
}

void
samples_visit_late(const struct reader *reader, struct stretch stretch, sample_visitor *visit,
                   void *data)
{
   visit_samples(reader, stretch, false, visit, data);
}

double
samples_late_user_time(const struct reader *reader, struct stretch stretch)
{
   sqlite3_stmt *query = bind_stretch(
      reader_query(reader,
                   "SELECT total(weight) FROM stack_samples s"
                   " WHERE is_steady = 0 AND activity = %Q AND NOT in_kernel AND" IN_STRETCH,
                   activity_name(ACTIVITY_RUNNING)),
      stretch);
   double time = 0;

   while (reader_next(reader, query))
      time = sqlite3_column_double(query, 0);
   return time;
}

void
samples_visit_calls(const struct reader *reader, struct stretch stretch, call_visitor *visit,
                    void *data)
{
   sqlite3_stmt *query = bind_stretch(
      reader_query(reader,
                   "SELECT time, stack, duration, function, kind, object, name, label, format,"
                   " iif(object = 'program', (SELECT p.source FROM program_sources p"
                   " WHERE hash = s.source), source), width, height, depth, size, vertices,"
                   " iif(object = 'program', source, NULL) FROM slow_calls s"
                   " WHERE" IN_STRETCH " ORDER BY duration DESC"),
      stretch);

   while (reader_next(reader, query)) {
      const struct recorded_call call = {
         sqlite3_column_int64(query, 0),
         sqlite3_column_int64(query, 1),
         (double)sqlite3_column_int64(query, 2),
         reader_text(query, 3),
         reader_text(query, 4),
         {
            reader_text(query, 5),
            sqlite3_column_int64(query, 6),
            reader_text(query, 7),
            reader_text(query, 8),
            reader_text(query, 9),
            reader_text(query, 15),
            sqlite3_column_int64(query, 10),
            sqlite3_column_int64(query, 11),
            sqlite3_column_int64(query, 12),
            sqlite3_column_int64(query, 13),
         },
         sqlite3_column_int64(query, 14),
      };
      visit(data, &call);
   }
}
