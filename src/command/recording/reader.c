/* SPDX-License-Identifier: MIT */
#include "command/recording/reader.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/recording/format.h"
#include "command/support/fail.h"
#include "core/value.h"
#include "protocol/messages.h"

static noreturn void
fail_reading(const struct reader *reader)
{
   switch (sqlite3_errcode(reader->db)) {
   case SQLITE_NOTADB:
      fail("%s is not a glperfmon recording", reader->path);
   case SQLITE_CORRUPT:
      fail("%s is cut short or damaged", reader->path);
   case SQLITE_ERROR:
      fail("%s is damaged: %s", reader->path, sqlite3_errmsg(reader->db));
   default:
      fail("cannot read %s: %s", reader->path, sqlite3_errmsg(reader->db));
   }
}

static sqlite3_stmt *
prepare(const struct reader *reader, const char *format, va_list arguments)
{
   char *sql = must_allocate(sqlite3_vmprintf(format, arguments));
   sqlite3_stmt *query;
   int status = sqlite3_prepare_v2(reader->db, sql, -1, &query, NULL);

   sqlite3_free(sql);
   if (status != SQLITE_OK)
      fail_reading(reader);
   return query;
}

sqlite3_stmt *
reader_query(const struct reader *reader, const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   sqlite3_stmt *query = prepare(reader, format, arguments);
   va_end(arguments);
   return query;
}

bool
reader_next(const struct reader *reader, sqlite3_stmt *query)
{
   int status = sqlite3_step(query);

   if (status == SQLITE_ROW)
      return true;
   if (status != SQLITE_DONE)
      fail_reading(reader);
   sqlite3_finalize(query);
   return false;
}

const char *
reader_text(sqlite3_stmt *query, int column)
{
   const unsigned char *text = sqlite3_column_text(query, column);

   return text ? (const char *)text : "";
}

double
reader_number(sqlite3_stmt *query, int column)
{
   sqlite3_value *value = sqlite3_column_value(query, column);
   double number = sqlite3_value_double(value);

   if (number == 0)
      return sqlite3_value_type(value) == SQLITE_NULL ? NAN : 0;
   return isfinite(number) ? number : NAN;
}

char *
reader_copy_text(sqlite3_stmt *query, int column)
{
   return must_allocate(strdup(reader_text(query, column)));
}

char *
reader_property(const struct reader *reader, const char *key)
{
   sqlite3_stmt *query = reader_query(reader, "SELECT value FROM recording WHERE key = %Q", key);

   if (!reader_next(reader, query))
      return must_allocate(strdup(""));

   char *value = reader_copy_text(query, 0);
   sqlite3_finalize(query);
   return value;
}

int64_t
reader_integer(const struct reader *reader, const char *format, ...)
{
   int64_t value = 0;
   va_list arguments;

   va_start(arguments, format);
   sqlite3_stmt *query = prepare(reader, format, arguments);
   va_end(arguments);

   while (reader_next(reader, query))
      value = sqlite3_column_int64(query, 0);
   return value;
}

static bool
is_float_type(const char *name)
{
   for (int type = 0; type < GLPERFMON_TYPE_COUNT; type++) {
      if (strcmp(name, value_type_name(type)) == 0)
         return value_format_of(type) == VALUE_FLOAT;
   }
   return false;
}

static void
read_counters(struct reader *reader)
{
   sqlite3_stmt *query =
      reader_query(reader,
                   "SELECT name, column_name, group_name, unit, result, type, scope"
                   " FROM counters ORDER BY id LIMIT %d",
                   MAX_COLUMNS);

   while (reader_next(reader, query)) {
      struct recorded_counter counter = {
         .name = reader_copy_text(query, 0),
         .column = reader_copy_text(query, 1),
         .group = reader_copy_text(query, 2),
         .unit = reader_copy_text(query, 3),
         .is_cumulative =
            strcmp(reader_text(query, 4), result_type_name(GLPERFMON_RESULT_CUMULATIVE)) == 0,
         .is_float = is_float_type(reader_text(query, 5)),
      };
      for (int scope = 0; scope < COLUMN_SCOPE_COUNT; scope++) {
         if (strcmp(reader_text(query, 6), column_scope_name(scope)) == 0)
            counter.scope = scope;
      }
      must_succeed(array_push(&reader->counters, counter));
   }
}

int
reader_find_counter(const struct reader *reader, const char *name)
{
   int index = (int)reader->counters.count;

   while (--index >= 0 && strcmp(reader->counters.items[index].name, name) != 0)
      continue;
   return index;
}

void
reader_attach(struct reader *reader, sqlite3 *db, const char *path)
{
   *reader = (struct reader){.path = path, .db = db};
   read_counters(reader);
}

/* The file may come from anybody: it gets no views, which can run for ever, and no huge values. */
static void
distrust(sqlite3 *db)
{
   sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
   sqlite3_db_config(db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
   sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
   sqlite3_drop_modules(db, NULL);
   sqlite3_limit(db, SQLITE_LIMIT_LENGTH, 16 << 20);
}

void
reader_open(struct reader *reader, const char *path)
{
   struct stat status;

   *reader = (struct reader){.path = path, .owns_db = true};
   if (stat(path, &status) != 0 || access(path, R_OK) != 0)
      fail("cannot read %s: %m", path);
   if (!S_ISREG(status.st_mode))
      fail("%s is not a regular file", path);
   if (status.st_size == 0)
      fail("%s is empty", path);

   /* With a folder in front, SQLite cannot take it for a URI or for ":memory:". */
   char *plain_path = must_allocate(sqlite3_mprintf("%s%s", path[0] == '/' ? "" : "./", path));
   int opened =
      sqlite3_open_v2(plain_path, &reader->db, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL);
   sqlite3_free(plain_path);
   if (opened != SQLITE_OK)
      fail_reading(reader);
   distrust(reader->db);
   sqlite3_busy_timeout(reader->db, 2000);

   /* One transaction gives every query the same view of a file that is still being recorded. */
   reader_integer(reader, "BEGIN");
   reader_integer(reader, "SELECT count(*) FROM sqlite_schema");
   if (reader_integer(reader, "PRAGMA application_id") != APPLICATION_ID)
      fail("%s is not a glperfmon recording", path);

   long long version = reader_integer(reader, "PRAGMA user_version");
   if (version > FORMAT_VERSION)
      fail("%s has format %lld, which is newer than this glperfmon's %d", path, version,
           FORMAT_VERSION);

   /* SQLite notices missing pages, but not half of one. A log makes up for either. */
   char *log_path = must_allocate(sqlite3_mprintf("%s-wal", path));
   bool has_log = access(log_path, F_OK) == 0;
   sqlite3_free(log_path);
   int64_t page_size = reader_integer(reader, "PRAGMA page_size");
   if (version < 1 || page_size <= 0 || (!has_log && status.st_size % page_size))
      fail("%s is cut short or damaged", path);
   if (version == 1 && sqlite3_exec(reader->db, FORMAT_1_VIEWS, NULL, NULL, NULL) != SQLITE_OK)
      fail_reading(reader);

   read_counters(reader);
}

void
reader_close(struct reader *reader)
{
   array_foreach (counter, &reader->counters) {
      free(counter->name);
      free(counter->column);
      free(counter->group);
      free(counter->unit);
   }
   free(reader->counters.items);
   if (reader->owns_db)
      sqlite3_close(reader->db);
}
