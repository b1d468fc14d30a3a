/* SPDX-License-Identifier: MIT */

/* Reads a recording. A file that is not one, or is damaged, ends the command with its cause. */
#ifndef COMMAND_RECORDING_READER_H
#define COMMAND_RECORDING_READER_H

#include <glperfmon/backend.h>
#include <sqlite3.h>

#include "protocol/messages.h"
#include "util/array.h"

struct recorded_counter {
   char *name;
   char *column;
   char *group;
   char *unit;
   bool is_cumulative;
   bool is_float;
   enum column_scope scope;
};

/* Both ends are included. */
struct frame_numbers {
   int64_t first, last;
};

/* See analysis/range.h. All zeroes is the whole recording. */
struct range {
   bool is_set;
   int64_t from, to; /* `to` is the first time past it */
   int64_t window;   /* whose frames it follows, or 0 */
   struct frame_numbers frames;
};

struct reader {
   const char *path;
   sqlite3 *db;
   bool owns_db;
   ARRAY(struct recorded_counter) counters;
   struct range range;
};

void reader_open(struct reader *reader, const char *path);

/* Reads a recording that is being written, through its writer's connection. */
void reader_attach(struct reader *reader, sqlite3 *db, const char *path);

void reader_close(struct reader *reader);

/* The index of the counter with this name, or -1. */
int reader_find_counter(const struct reader *reader, const char *name);

/* Prepares SQL that is formatted as by sqlite3_mprintf(). */
sqlite3_stmt *reader_query(const struct reader *reader, const char *format, ...);

/* Runs such SQL, and returns the first column of its last row, or 0. */
int64_t reader_integer(const struct reader *reader, const char *format, ...);

/* Goes to the next row. After the last, it finalizes the query and returns false. */
bool reader_next(const struct reader *reader, sqlite3_stmt *query);

/* A column of the current row: "" if it is NULL. */
const char *reader_text(sqlite3_stmt *query, int column);
char *reader_copy_text(sqlite3_stmt *query, int column);

/* The same for a number: NaN if it is NULL or infinite. */
double reader_number(sqlite3_stmt *query, int column);

/* A value of the table `recording`, for the caller to free: "" if it is absent. */
char *reader_property(const struct reader *reader, const char *key);

#endif
