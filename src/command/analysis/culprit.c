/* SPDX-License-Identifier: MIT */
#include "command/analysis/culprit.h"

#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"

/* A task's excess is its time in the stutter, less what it takes in a usual frame's length just
 * before or after. It may have begun in that frame before. The frame's own thread comes first. A
 * task shares its excess with those around it, so of the nearly equal ones the shortest is the
 * innermost. */
#define OVERLAP(from, to) "total(max(min(s.time + s.duration, " to ") - max(s.time, " from "), 0))"

static const char suspects[] = "WITH tasks AS (SELECT label, t.tid = :thread AS is_own, " OVERLAP(
   ":start",
   ":end") " AS inside,"
           " min(" OVERLAP(":start - :usual", ":start") ", " OVERLAP(
              ":end",
              ":end + :usual") ") AS usual"
                               " FROM windows w CROSS JOIN tracks t ON t.process = w.process AND "
                               "t.tid IS NOT NULL"
                               " CROSS JOIN spans s ON s.track = t.id AND s.time BETWEEN :start - "
                               ":usual AND :end + :usual"
                               " WHERE w.id = :window GROUP BY label, t.id)"
                               "SELECT name, inside, is_own FROM ("
                               " SELECT *, max(inside - usual) OVER (PARTITION BY is_own) AS most"
                               " FROM tasks CROSS JOIN labels l ON l.id = label"
                               " WHERE category = 'task' AND 2 * (inside - usual) >= :delay)"
                               " WHERE inside - usual >= 0.9 * most ORDER BY is_own DESC, inside "
                               "LIMIT 1";

static void
bind_number(sqlite3_stmt *query, const char *name, double value)
{
   sqlite3_bind_double(query, sqlite3_bind_parameter_index(query, name), value);
}

struct culprit
culprit_find(const struct reader *reader, const struct stutter *stutter)
{
   sqlite3_stmt *query = reader_query(reader, "%s", suspects);
   const struct sample *frame = &stutter->frame;
   struct culprit culprit = {0};

   bind_number(query, ":window", (double)frame->id.window);
   bind_number(query, ":thread", (double)frame->thread);
   bind_number(query, ":start", frame->time);
   bind_number(query, ":end", frame->time + frame->evidence.of[EVIDENCE_DURATION]);
   bind_number(query, ":usual", stutter->usual.of[EVIDENCE_DURATION]);
   bind_number(query, ":delay", stutter_delay(stutter));
   while (reader_next(reader, query)) {
      free(culprit.name);
      culprit = (struct culprit){must_allocate(strdup(reader_text(query, 0))),
                                 sqlite3_column_double(query, 1), !sqlite3_column_int(query, 2)};
   }
   return culprit;
}
