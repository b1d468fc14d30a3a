/* SPDX-License-Identifier: MIT */

/* A recording is a SQLite database: docs/recording.md is its reference. Every later version must
 * open one, so a change to the schema needs a new FORMAT_VERSION and views like those below. */
#ifndef COMMAND_RECORDING_FORMAT_H
#define COMMAND_RECORDING_FORMAT_H

#include "protocol/messages.h"

#define APPLICATION_ID 0x474c504d /* "GLPM" */
#define FORMAT_VERSION 2

static inline const char *
column_scope_name(enum column_scope scope)
{
   return scope == COLUMN_OF_CONTEXT ? "context" : scope == COLUMN_OF_THREAD ? "thread" : "process";
}

/* `frames` and `other_work` gain a column for each row of `counters`, and `passes` and `segments`
 * one for each of pass_figures[]. */
#define SCHEMA                                                                                     \
   "CREATE TABLE recording (key TEXT PRIMARY KEY, value) WITHOUT ROWID;"                           \
   "CREATE TABLE processes (id INTEGER PRIMARY KEY, pid INTEGER, name TEXT);"                      \
   "CREATE TABLE threads (process INTEGER, tid INTEGER, name TEXT,"                                \
   " PRIMARY KEY (process, tid)) WITHOUT ROWID;"                                                   \
   "CREATE TABLE contexts (id INTEGER PRIMARY KEY, process INTEGER,"                               \
   " vendor TEXT, renderer TEXT, version TEXT);"                                                   \
   "CREATE TABLE windows (id INTEGER PRIMARY KEY, process INTEGER, width INTEGER,"                 \
   " height INTEGER);"                                                                             \
   "CREATE TABLE counters (id INTEGER PRIMARY KEY, name TEXT, column_name TEXT, group_name TEXT,"  \
   " type TEXT, result TEXT, unit TEXT, description TEXT, scope TEXT);"                            \
   "CREATE TABLE frames (context INTEGER, frame INTEGER, tid INTEGER, time INTEGER,"               \
   " duration INTEGER, window INTEGER DEFAULT 1, probe INTEGER,"                                   \
   " PRIMARY KEY (window, frame)) WITHOUT ROWID;"                                                  \
   "CREATE TABLE other_work (context INTEGER, frame INTEGER, tid INTEGER, time INTEGER,"           \
   " duration INTEGER, window INTEGER, kind TEXT);"                                                \
   "CREATE TABLE marks (time INTEGER, name TEXT);"                                                 \
   "CREATE INDEX other_work_by_frame ON other_work (window, frame);"                               \
   "CREATE TABLE passes (context INTEGER, pass INTEGER, tid INTEGER, time INTEGER,"                \
   " duration INTEGER, frame INTEGER, depth INTEGER, name TEXT,"                                   \
   " window INTEGER DEFAULT 1, last_frame INTEGER, automatic INTEGER,"                             \
   " PRIMARY KEY (context, pass)) WITHOUT ROWID;" SPAN_SCHEMA STACK_SCHEMA("") PROBE_SCHEMA("")    \
      PASS_COUNTER_SCHEMA("")

/* Has a file of format 1 read as one of today's, and leaves it unchanged: a temporary view hides
 * the table of the same name. There, each context stands in for a window. */
#define FORMAT_1_VIEWS                                                                             \
   "CREATE TEMP VIEW windows AS SELECT id, process, NULL width, NULL height FROM contexts;"        \
   "CREATE TEMP VIEW counters AS SELECT *, CASE"                                                   \
   " WHEN name IN ('wall-time', 'process-time') OR group_name IN ('itt', 'opencl', 'drm')"         \
   "  OR group_name LIKE 'amdgpu-%' THEN 'process'"                                                \
   " WHEN group_name IN ('cpu', 'pmu') THEN 'thread' ELSE 'context' END scope FROM main.counters;" \
   "CREATE TEMP VIEW frames AS SELECT context AS window, NULL probe, * FROM main.frames;"          \
   "CREATE TEMP VIEW marks AS SELECT NULL time, NULL name WHERE 0;"                                \
   "CREATE TEMP VIEW other_work AS SELECT NULL kind, * FROM frames WHERE 0;"                       \
   "CREATE TEMP VIEW passes AS SELECT *, context AS window, frame last_frame,"                     \
   " duration cpu_time, NULL fragments, 0 automatic FROM main.passes;" STACK_SCHEMA("TEMP")        \
      PROBE_SCHEMA("TEMP") PASS_COUNTER_SCHEMA("TEMP")

/* docs/metrics.md is the reference of this. */
#define PASS_COUNTER_SCHEMA(temp)                                                                  \
   "CREATE " temp " TABLE pass_counters (context INTEGER, pass INTEGER, counter INTEGER,"          \
   " value NUMERIC, PRIMARY KEY (context, pass, counter)) WITHOUT ROWID;"

/* docs/gpu-time.md is the reference of these. */
#define PROBE_SCHEMA(temp)                                                                         \
   "CREATE " temp " TABLE probes (window INTEGER, frame INTEGER, by_draw INTEGER,"                 \
   " PRIMARY KEY (window, frame)) WITHOUT ROWID;"                                                  \
   "CREATE " temp " TABLE segments (context INTEGER, segment INTEGER, tid INTEGER, time INTEGER,"  \
   " duration INTEGER, window INTEGER, frame INTEGER, first_draw INTEGER, pass TEXT, program "     \
   "TEXT,"                                                                                         \
   " PRIMARY KEY (context, segment)) WITHOUT ROWID;"                                               \
   "CREATE " temp                                                                                  \
   " TABLE programs (name TEXT, hash TEXT, PRIMARY KEY (name, hash)) WITHOUT ROWID;"               \
   "CREATE " temp " TABLE program_sources (hash TEXT PRIMARY KEY, source TEXT);"

/* docs/stacks.md is the reference of these. Format 1 gets them as empty temporary tables. */
#define STACK_SCHEMA(temp)                                                                         \
   "CREATE " temp " TABLE modules (id INTEGER PRIMARY KEY, path TEXT, build_id TEXT);"             \
   "CREATE " temp " TABLE sites (id INTEGER PRIMARY KEY, module INTEGER, address INTEGER);"        \
   "CREATE " temp " TABLE site_lines (site INTEGER, depth INTEGER, function TEXT, file TEXT,"      \
   " line INTEGER, PRIMARY KEY (site, depth)) WITHOUT ROWID;"                                      \
   "CREATE " temp " TABLE stacks (id INTEGER PRIMARY KEY, site INTEGER, caller INTEGER,"           \
   " is_guess INTEGER);"                                                                           \
   "CREATE " temp " TABLE stack_samples (time INTEGER, tid INTEGER, is_steady INTEGER,"            \
   " process INTEGER, weight INTEGER, stack INTEGER, activity TEXT, target TEXT,"                  \
   " in_kernel INTEGER,"                                                                           \
   " PRIMARY KEY (is_steady, time, tid, process)) WITHOUT ROWID;"                                  \
   "CREATE " temp                                                                                  \
   " TABLE slow_calls (time INTEGER, context INTEGER, process INTEGER, tid INTEGER,"               \
   " duration INTEGER, function TEXT, kind TEXT, stack INTEGER, vertices INTEGER, object TEXT,"    \
   " name INTEGER, label TEXT, format TEXT, width INTEGER, height INTEGER, depth INTEGER,"         \
   " size INTEGER, source TEXT, PRIMARY KEY (time, context)) WITHOUT ROWID;"

/* docs/spans.md is the reference of these. The views are for users: the reader allows none. */
#define SPAN_SCHEMA                                                                                \
   "CREATE TABLE labels (id INTEGER PRIMARY KEY, category TEXT, domain TEXT, name TEXT,"           \
   " UNIQUE (category, domain, name));"                                                            \
   "CREATE TABLE tracks (id INTEGER PRIMARY KEY, process INTEGER, tid INTEGER, name TEXT,"         \
   " UNIQUE (process, tid));"                                                                      \
   "CREATE UNIQUE INDEX named_tracks ON tracks (process, name) WHERE tid IS NULL;"                 \
   "CREATE TABLE spans (track INTEGER, time INTEGER, duration INTEGER, id INTEGER, label INTEGER," \
   " value INTEGER, args TEXT, PRIMARY KEY (track, time, duration DESC, id)) WITHOUT ROWID;"       \
   "CREATE TABLE span_totals (label INTEGER, bucket INTEGER, count INTEGER, duration INTEGER,"     \
   " value INTEGER, PRIMARY KEY (label, bucket)) WITHOUT ROWID;"                                   \
   "CREATE TABLE instants (track INTEGER, time INTEGER, label INTEGER, value INTEGER, args TEXT);" \
   "CREATE TABLE samples (track INTEGER, time INTEGER, label INTEGER, value NUMERIC);"             \
   "CREATE TABLE flows (track INTEGER, time INTEGER, end_track INTEGER, end_time INTEGER,"         \
   " label INTEGER);"                                                                              \
   "CREATE VIEW named_spans AS SELECT process, tid, t.name AS track, category, domain, l.name,"    \
   " time, duration, value, args FROM spans JOIN tracks t ON t.id = spans.track"                   \
   " JOIN labels l ON l.id = label;"                                                               \
   "CREATE VIEW span_ranking AS " SPAN_RANKING ";"

/* A row for each label that has spans. Its percentiles are by nearest rank, and within 1%. */
#define SPAN_RANKING                                                                               \
   "SELECT category, domain, name, sum(count) AS count, sum(duration) AS total,"                   \
   " min(duration / count) FILTER (WHERE 2 * so_far >= of_all) AS median,"                         \
   " min(duration / count) FILTER (WHERE 100 * so_far >= 99 * of_all) AS p99,"                     \
   " sum(value) AS value FROM labels JOIN (SELECT *,"                                              \
   " sum(count) OVER (PARTITION BY label ORDER BY bucket) AS so_far,"                              \
   " sum(count) OVER (PARTITION BY label) AS of_all FROM span_totals) ON label = id GROUP BY id"

#endif
