/* SPDX-License-Identifier: MIT */
#include "command/recording/writer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/recording/format.h"
#include "command/recording/marks.h"
#include "command/support/fail.h"

#define MAX_MARKS_PER_COMMIT 1000

/* `top` and `mark` have the file open for a moment at a time. */
#define MAX_TRIES_TO_END_LOG 20
#define RETRY_PAUSE_US 10000

static const char *const field_names[FIELD_COUNT] = {
   [FIELD_WINDOW] = "window",
   [FIELD_FRAME] = "frame",
   [FIELD_CONTEXT] = "context",
   [FIELD_TID] = "tid",
   [FIELD_TIME] = "time",
   [FIELD_DURATION] = "duration",
   [FIELD_PROBE] = "probe",
   [FIELD_PASS] = "pass",
   [FIELD_DEPTH] = "depth",
   [FIELD_LAST_FRAME] = "last_frame",
   [FIELD_AUTOMATIC] = "automatic",
   [FIELD_SEGMENT] = "segment",
   [FIELD_FIRST_DRAW] = "first_draw",
};

#define FIELD(name) (1u << FIELD_##name)
#define TIMED_FIELDS                                                                               \
   (FIELD(WINDOW) | FIELD(FRAME) | FIELD(CONTEXT) | FIELD(TID) | FIELD(TIME) | FIELD(DURATION))

static const struct {
   const char *name;
   unsigned fields;
   int num_texts;
   const char *text_columns; /* each after a comma */
   enum field key[2];
} layouts[TABLE_COUNT] = {
   [TABLE_FRAMES] = {"frames", TIMED_FIELDS | FIELD(PROBE), 0, "", {FIELD_WINDOW, FIELD_FRAME}},
   [TABLE_OTHER_WORK] = {"other_work", TIMED_FIELDS, 1, ", kind"},
   [TABLE_PASSES] = {"passes",
                     TIMED_FIELDS | FIELD(PASS) | FIELD(DEPTH) | FIELD(LAST_FRAME) |
                        FIELD(AUTOMATIC),
                     1,
                     ", name",
                     {FIELD_CONTEXT, FIELD_PASS}},
   [TABLE_SEGMENTS] = {"segments",
                       TIMED_FIELDS | FIELD(SEGMENT) | FIELD(FIRST_DRAW),
                       2,
                       ", pass, program",
                       {FIELD_CONTEXT, FIELD_SEGMENT}},
};

static bool
has_field(enum table table, enum field field)
{
   return layouts[table].fields & 1u << field;
}

static void
check(struct writer *writer, int status)
{
   if (status == SQLITE_OK || status == SQLITE_DONE || writer->error)
      return;

   int system_error = sqlite3_system_errno(writer->db);
   bool system_knows_better = system_error && (status == SQLITE_IOERR || status == SQLITE_CANTOPEN);
   writer->error = must_allocate(
      strdup(system_knows_better ? strerror(system_error) : sqlite3_errmsg(writer->db)));
}

void
writer_run(struct writer *writer, const char *format, ...)
{
   va_list arguments;

   if (writer->error)
      return;

   va_start(arguments, format);
   char *sql = must_allocate(sqlite3_vmprintf(format, arguments));
   va_end(arguments);
   check(writer, sqlite3_exec(writer->db, sql, NULL, NULL, NULL));
   sqlite3_free(sql);
}

static void insert_queued(struct writer *writer);

static void
forget_inserts(struct writer *writer, enum table table)
{
   sqlite3_finalize(writer->tables[table].insert_one);
   sqlite3_finalize(writer->tables[table].insert_batch);
   writer->tables[table].insert_one = writer->tables[table].insert_batch = NULL;
}

static void
add_column(struct writer *writer, enum table table, const char *counter, const char *name)
{
   struct value_column column = {must_allocate(strdup(counter)), must_allocate(strdup(name))};

   must_succeed(array_push(&writer->tables[table].columns, column));
   forget_inserts(writer, table);
}

static bool
has_column(struct writer *writer, const char *table, const char *column)
{
   return sqlite3_table_column_metadata(writer->db, NULL, table, column, NULL, NULL, NULL, NULL,
                                        NULL) == SQLITE_OK;
}

static void
add_figures(struct writer *writer, enum table table)
{
   for (enum pass_figure i = 0; i < PASS_FIGURE_COUNT; i++) {
      const char *key = pass_figures[i].key;

      if (!writer->error && !has_column(writer, layouts[table].name, key))
         writer_run(writer, "ALTER TABLE %s ADD COLUMN %s INTEGER", layouts[table].name, key);
      add_column(writer, table, key, key);
   }
}

void
writer_open(struct writer *writer, const char *path)
{
   *writer = (struct writer){.spans = span_writer_create(writer), .stacks = {writer}};
   check(writer,
         sqlite3_open_v2(path, &writer->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL));
   sqlite3_busy_timeout(writer->db, 1000);

   /* A commit survives our being killed without a sync, which would disturb the machine. */
   writer_run(writer, "PRAGMA synchronous = OFF");
   writer_run(writer, "BEGIN");
   if (!writer->error && !has_column(writer, "frames", NULL)) {
      writer_run(writer, "PRAGMA application_id = %d; PRAGMA user_version = %d; %s", APPLICATION_ID,
                 FORMAT_VERSION, SCHEMA);
   }
   add_figures(writer, TABLE_PASSES);
   add_figures(writer, TABLE_SEGMENTS);

   /* With a write-ahead log, the file can be queried while it is recorded. */
   writer_run(writer, "COMMIT; PRAGMA journal_mode = WAL; BEGIN");
   writer->mark_socket = marks_listen(path);
}

void
writer_commit(struct writer *writer)
{
   struct mark_message mark;

   for (int i = 0; i < MAX_MARKS_PER_COMMIT && marks_receive(writer->mark_socket, &mark); i++) {
      if (mark.name[0])
         writer_run(writer, "INSERT INTO marks VALUES (%lld, %Q)", (long long)mark.time, mark.name);
      else
         writer->is_watched = true;
   }
   insert_queued(writer);
   span_writer_flush(writer->spans);
   writer_run(writer, "COMMIT; BEGIN");
}

void
writer_close(struct writer *writer)
{
   insert_queued(writer);
   for (int i = 0; i < TABLE_COUNT; i++) {
      array_foreach (column, &writer->tables[i].columns) {
         sqlite3_finalize(column->update);
         free(column->counter);
         free(column->name);
      }
      free(writer->tables[i].columns.items);
      forget_inserts(writer, i);
   }

   span_writer_flush(writer->spans);
   span_writer_destroy(writer->spans);
   stack_writer_finish(&writer->stacks);
   writer_run(writer, "COMMIT");
   sqlite3_exec(writer->db, "ROLLBACK", NULL, NULL, NULL);

   /* If this fails, for a full disk or somebody's query, the log stays, and the two files open. */
   for (int i = 0;
        i < MAX_TRIES_TO_END_LOG &&
        sqlite3_exec(writer->db, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL) == SQLITE_BUSY;
        i++)
      usleep(RETRY_PAUSE_US);
   if (writer->mark_socket >= 0)
      close(writer->mark_socket);
   sqlite3_close(writer->db);
   *writer = (struct writer){.error = writer->error};
}

int
writer_add_counter(struct writer *writer, char *const strings[COUNTER_STRING_COUNT],
                   const struct description *fields)
{
   const char *counter = strings[COUNTER_NAME];
   int index = 0;

   array_foreach (column, &writer->tables[TABLE_FRAMES].columns) {
      if (strcmp(column->counter, counter) == 0)
         return index;
      index++;
   }
   if (index == MAX_COLUMNS || writer->error)
      return -1;

   /* A counter may be called "time", or differ from another only in letter case. */
   char *name = must_allocate(sqlite3_mprintf("%s", counter));
   while (has_column(writer, "frames", name) || has_column(writer, "other_work", name))
      name = must_allocate(sqlite3_mprintf("%z_", name));

   for (enum table table = TABLE_FRAMES; table <= TABLE_OTHER_WORK; table++) {
      writer_run(writer, "ALTER TABLE %s ADD COLUMN \"%w\" %s", layouts[table].name, name,
                 value_format_of(fields->value_type) == VALUE_FLOAT ? "REAL" : "INTEGER");
      add_column(writer, table, counter, name);
   }
   writer_run(writer, "INSERT INTO counters VALUES (%d, %Q, %Q, %Q, %Q, %Q, %Q, %Q, %Q)", index + 1,
              counter, name, strings[COUNTER_GROUP], value_type_name(fields->value_type),
              result_type_name(fields->result_type), strings[COUNTER_UNIT],
              strings[COUNTER_DESCRIPTION], column_scope_name(fields->scope));
   sqlite3_free(name);
   return index;
}

sqlite3_stmt *
writer_prepare(struct writer *writer, char *sql)
{
   sqlite3_stmt *statement = NULL;

   check(writer, sqlite3_prepare_v2(writer->db, must_allocate(sql), -1, &statement, NULL));
   sqlite3_free(sql);
   return statement;
}

static void
bind_cell(sqlite3_stmt *statement, int parameter, const struct cell *cell)
{
   if (cell->format == VALUE_U32)
      sqlite3_bind_int64(statement, parameter, cell->value.u32);
   else if (cell->format == VALUE_U64 && cell->value.u64 <= INT64_MAX)
      sqlite3_bind_int64(statement, parameter, cell->value.u64);
   else
      sqlite3_bind_double(statement, parameter, value_to_double(cell->format, cell->value));
}

int64_t
writer_execute(struct writer *writer, sqlite3_stmt *statement)
{
   int64_t result = 0;
   int status;

   while ((status = sqlite3_step(statement)) == SQLITE_ROW)
      result = sqlite3_column_int64(statement, 0);
   check(writer, status);
   sqlite3_reset(statement);
   sqlite3_clear_bindings(statement);
   return result;
}

static int
num_columns(const struct writer *writer, enum table table)
{
   return __builtin_popcount(layouts[table].fields) + layouts[table].num_texts +
          writer->tables[table].columns.count;
}

static sqlite3_stmt *
prepare_insert(struct writer *writer, enum table table, unsigned num_rows)
{
   sqlite3_str *sql = sqlite3_str_new(writer->db);

   sqlite3_str_appendf(sql, "INSERT OR IGNORE INTO %s", layouts[table].name);
   for (enum field i = 0; i < FIELD_COUNT; i++) {
      if (has_field(table, i))
         sqlite3_str_appendf(sql, "%s%s", i == FIELD_WINDOW ? " (" : ", ", field_names[i]);
   }
   sqlite3_str_appendall(sql, layouts[table].text_columns);
   array_foreach (column, &writer->tables[table].columns)
      sqlite3_str_appendf(sql, ", \"%w\"", column->name);

   sqlite3_str_appendall(sql, ") VALUES ");
   for (unsigned row = 0; row < num_rows; row++) {
      sqlite3_str_appendall(sql, row ? ", (?" : "(?");
      for (int i = 1; i < num_columns(writer, table); i++)
         sqlite3_str_appendall(sql, ", ?");
      sqlite3_str_appendall(sql, ")");
   }
   return writer_prepare(writer, sqlite3_str_finish(sql));
}

static void
bind_row(sqlite3_stmt *insert, int next, const struct row *row)
{
   for (enum field i = 0; i < FIELD_COUNT; i++) {
      if (has_field(row->table, i) && row->fields[i] != NO_FIELD)
         sqlite3_bind_int64(insert, next, row->fields[i]);
      next += has_field(row->table, i);
   }
   for (int i = 0; i < layouts[row->table].num_texts; i++)
      sqlite3_bind_text(insert, next++, row->texts[i], -1, SQLITE_STATIC);
   for (uint32_t i = 0; i < row->num_cells; i++) {
      if (row->cells[i].is_set)
         bind_cell(insert, next + i, &row->cells[i]);
   }
}

/* `count` is 1 or ROWS_PER_INSERT. */
static void
insert_rows(struct writer *writer, enum table table, struct row **rows, unsigned count)
{
   sqlite3_stmt **insert =
      count == 1 ? &writer->tables[table].insert_one : &writer->tables[table].insert_batch;

   if (!writer->error && (*insert || (*insert = prepare_insert(writer, table, count)))) {
      for (unsigned i = 0; i < count; i++)
         bind_row(*insert, 1 + i * num_columns(writer, table), rows[i]);
      writer_execute(writer, *insert);
   }
   for (unsigned i = 0; i < count; i++) {
      for (int text = 0; text < MAX_ROW_TEXTS; text++)
         free(rows[i]->texts[text]);
      free(rows[i]);
   }
}

static void
insert_queued(struct writer *writer)
{
   for (enum table table = 0; table < TABLE_COUNT; table++) {
      for (unsigned i = 0; i < writer->tables[table].num_queued; i++)
         insert_rows(writer, table, &writer->tables[table].queued[i], 1);
      writer->tables[table].num_queued = 0;
   }
}

void
writer_insert(struct writer *writer, struct row *row)
{
   __auto_type table = &writer->tables[row->table];

   table->queued[table->num_queued++] = row;
   if (table->num_queued == ROWS_PER_INSERT) {
      table->num_queued = 0;
      insert_rows(writer, row->table, table->queued, ROWS_PER_INSERT);
   }
}

void
writer_update(struct writer *writer, const struct row *row)
{
   const enum field *key = layouts[row->table].key;

   insert_queued(writer);
   for (uint32_t i = 0; i < row->num_cells && !writer->error; i++) {
      struct value_column *column = &writer->tables[row->table].columns.items[i];

      if (!row->cells[i].is_set)
         continue;
      if (!column->update) {
         column->update = writer_prepare(
            writer, sqlite3_mprintf("UPDATE %s SET \"%w\" = ? + ? * coalesce(\"%w\", 0)"
                                    " WHERE %s = ? AND %s = ?",
                                    layouts[row->table].name, column->name, column->name,
                                    field_names[key[0]], field_names[key[1]]));
      }
      if (column->update) {
         bind_cell(column->update, 1, &row->cells[i]);
         sqlite3_bind_int(column->update, 2, row->cells[i].adds_up);
         sqlite3_bind_int64(column->update, 3, row->fields[key[0]]);
         sqlite3_bind_int64(column->update, 4, row->fields[key[1]]);
         writer_execute(writer, column->update);
      }
   }
}
