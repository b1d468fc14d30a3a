/* SPDX-License-Identifier: MIT */

/* Writes a recording. After the first error it does nothing more, and the file keeps what was
 * committed: the user's program is still running, and must not be disturbed. */
#ifndef COMMAND_RECORDING_WRITER_H
#define COMMAND_RECORDING_WRITER_H

#include <sqlite3.h>

#include "command/recording/span_writer.h"
#include "command/recording/stack_writer.h"
#include "core/value.h"
#include "protocol/messages.h"
#include "util/array.h"
#include "util/macros.h"

enum table {
   TABLE_FRAMES,
   TABLE_OTHER_WORK, /* with the same values as frames */
   TABLE_PASSES,
   TABLE_SEGMENTS, /* with the same values as passes */
   TABLE_COUNT,
};

/* The integers that say which row it is. Each table has some of them. */
enum field {
   FIELD_WINDOW,
   FIELD_FRAME,
   FIELD_CONTEXT,
   FIELD_TID,
   FIELD_TIME,
   FIELD_DURATION,
   FIELD_PROBE,
   FIELD_PASS,
   FIELD_DEPTH,
   FIELD_LAST_FRAME,
   FIELD_AUTOMATIC,
   FIELD_SEGMENT,
   FIELD_FIRST_DRAW,
   FIELD_COUNT,
};

/* A field with this value is NULL. */
#define NO_FIELD (-1)

struct cell {
   bool is_set;
   bool adds_up;
   enum value_format format;
   union glperfmon_value value;
};

#define MAX_ROW_TEXTS 2

/* A frame, a pass, a segment or other work. */
struct row {
   enum table table;
   int64_t fields[FIELD_COUNT];
   char *texts[MAX_ROW_TEXTS]; /* as the table's text columns */
   uint32_t num_cells;
   struct cell cells[]; /* as the table's values */
};

struct value_column {
   char *counter;
   char *name;
   sqlite3_stmt *update;
};

/* Starting a statement costs as much as inserting a row. */
#define ROWS_PER_INSERT 32

struct writer {
   sqlite3 *db;
   char *error; /* NULL until there is one */
   struct {
      ARRAY(struct value_column) columns;
      sqlite3_stmt *insert_one, *insert_batch;
      unsigned num_queued;
      struct row *queued[ROWS_PER_INSERT];
   } tables[TABLE_COUNT];
   struct span_writer *spans;
   struct stack_writer stacks;
   int mark_socket;
   bool is_watched; /* `top` has followed it */
};

/* Opens an empty file or a recording that is only begun. "" is a temporary one. */
void writer_open(struct writer *writer, const char *path);

/* Commits, and leaves one file with no journal. Only `error` is left, for the caller to free. */
void writer_close(struct writer *writer);

void writer_commit(struct writer *writer);

/* Runs SQL that is formatted as by sqlite3_mprintf(), whose %Q quotes text. */
void writer_run(struct writer *writer, const char *format, ...);

/* Frees the SQL, which is from sqlite3_malloc(). NULL after an error. */
sqlite3_stmt *writer_prepare(struct writer *writer, char *sql);

/* Runs it and clears its parameters. Returns the integer that it gives, or 0. */
int64_t writer_execute(struct writer *writer, sqlite3_stmt *statement);

/* Returns the index among the frames' values of the counter with this name, adding it if it is new,
 * or -1 if there are too many. */
int writer_add_counter(struct writer *writer, char *const strings[COUNTER_STRING_COUNT],
                       const struct description *fields);

/* Frees the row and its texts when it is done with them. */
void writer_insert(struct writer *writer, struct row *row);

/* Sets the cells of a frame or pass that was inserted, or adds to those that add up. */
void writer_update(struct writer *writer, const struct row *row);

#endif
