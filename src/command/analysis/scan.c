/* SPDX-License-Identifier: MIT */
#include "command/analysis/scan.h"

#include <math.h>
#include <stdlib.h>

#include "command/support/fail.h"

/* An SQL function takes at most 127 arguments, so a wide row comes in several calls. */
#define NUMBERS_PER_CALL 120

struct progress {
   scan_visitor *visit;
   void *data;
   bool has_name;
   unsigned num_numbers;
   double numbers[];
};

static double
number_of(sqlite3_value *value)
{
   double number = sqlite3_value_double(value);

   if (number == 0)
      return sqlite3_value_type(value) == SQLITE_NULL ? NAN : 0;
   return isfinite(number) ? number : NAN;
}

/* take(index of its first number, [name,] numbers...) */
static void
take(sqlite3_context *call, int num_arguments, sqlite3_value **arguments)
{
   struct progress *progress = sqlite3_user_data(call);
   double *next = progress->numbers + sqlite3_value_int(arguments[0]);

   for (int i = 1 + progress->has_name; i < num_arguments; i++)
      *next++ = number_of(arguments[i]);

   if (next == progress->numbers + progress->num_numbers) {
      const unsigned char *name = progress->has_name ? sqlite3_value_text(arguments[1]) : NULL;

      progress->visit(progress->data, name ? (const char *)name : "", progress->numbers);
   }
}

static void
yield_nothing(sqlite3_context *call)
{
}

static char *
list_calls(const struct reader *reader, const struct scan *scan)
{
   sqlite3_str *sql = sqlite3_str_new(reader->db);

   for (unsigned i = 0; i < scan->num_numbers; i++) {
      if (i % NUMBERS_PER_CALL == 0) {
         sqlite3_str_appendf(sql, "%stake(%u", i ? "), " : "", i);
         if (scan->name)
            sqlite3_str_appendf(sql, ", t.\"%w\"", scan->name);
      }
      sqlite3_str_appendf(sql, ", t.\"%w\"", scan->numbers[i]);
   }
   sqlite3_str_appendall(sql, ")");
   return must_allocate(sqlite3_str_finish(sql));
}

void
scan_table(const struct reader *reader, const struct scan *scan, scan_visitor *visit, void *data)
{
   struct progress *progress =
      must_allocate(malloc(sizeof(*progress) + scan->num_numbers * sizeof(double)));

   *progress = (struct progress){visit, data, scan->name != NULL, scan->num_numbers};
   must_succeed(sqlite3_create_function(reader->db, "take", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY,
                                        progress, NULL, take, yield_nothing) == SQLITE_OK);

   /* An index that somebody has added must not change the order. */
   sqlite3_stmt *query = reader_query(
      reader, "SELECT %z FROM \"%w\" t INDEXED BY \"sqlite_autoindex_%w_1\" WHERE %s",
      list_calls(reader, scan), scan->table, scan->table, scan->condition ? scan->condition : "1");
   while (reader_next(reader, query))
      continue;
   free(progress);
}
