/* SPDX-License-Identifier: MIT */
#include "command/analysis/culprit.h"

#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"

/* A task's excess is its time in the frame, less what it takes in a usual frame's length just
 * before or after. The frame's own thread comes first. A task shares its excess with those around
 * it, so of the nearly equal ones the shortest is the innermost. */
static const char suspects[] =
   "WITH tasks AS (SELECT label, t.tid = f.tid AS is_own,"
   "  total(min(s.duration, f.time + f.duration - s.time))"
   "   FILTER (WHERE s.time >= f.time AND s.time < f.time + f.duration) AS inside,"
   "  min(total(s.duration) FILTER (WHERE s.time < f.time),"
   "      total(s.duration) FILTER (WHERE s.time >= f.time + f.duration)) AS usual"
   " FROM frames f CROSS JOIN windows c ON c.id = f.window"
   " CROSS JOIN tracks t ON t.process = c.process AND t.tid IS NOT NULL"
   " CROSS JOIN spans s ON s.track = t.id AND s.time BETWEEN f.time - ?3 AND f.time + f.duration + "
   "?3"
   " WHERE f.window = ?1 AND f.frame = ?2 GROUP BY label, t.id)"
   "SELECT name, inside, is_own FROM (SELECT *, max(inside - usual) OVER (PARTITION BY is_own) AS "
   "most"
   " FROM tasks CROSS JOIN labels l ON l.id = label WHERE category = 'task' AND 2 * (inside - "
   "usual) >= ?4)"
   " WHERE inside - usual >= 0.9 * most ORDER BY is_own DESC, inside LIMIT 1";

struct culprit
culprit_find(const struct reader *reader, const struct stutter *stutter)
{
   sqlite3_stmt *query = reader_query(reader, "%s", suspects);
   struct culprit culprit = {0};

   sqlite3_bind_int64(query, 1, stutter->frame.id.window);
   sqlite3_bind_int64(query, 2, stutter->frame.id.number);
   sqlite3_bind_double(query, 3, stutter->usual.of[CLUE_DURATION]);
   sqlite3_bind_double(query, 4, stutter_delay(stutter));
   while (reader_next(reader, query)) {
      free(culprit.name);
      culprit = (struct culprit){must_allocate(strdup(reader_text(query, 0))),
                                 sqlite3_column_double(query, 1), !sqlite3_column_int(query, 2)};
   }
   return culprit;
}
