/* SPDX-License-Identifier: MIT */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/export/export.h"
#include "command/support/utf8.h"
#include "util/text.h"

#define NUM_FIXED_COLUMNS 4

static void
put_heading(const char *name)
{
   char *text = utf8_repair(name);

   text_make_printable(text);

   /* A spreadsheet would run these as formulas. */
   char first = text[strspn(text, " ")];
   bool is_formula = first && strchr("=+-@", first);
   bool needs_quotes = strpbrk(text, "\",;") != NULL;

   printf(",%s%s", needs_quotes ? "\"" : "", is_formula ? "'" : "");
   for (const char *c = text; *c; c++) {
      if (*c == '"')
         putchar('"');
      putchar(*c);
   }
   if (needs_quotes)
      putchar('"');
   free(text);
}

void
export_csv(const struct reader *reader)
{
   sqlite3_stmt *query = reader_query_frames(
      reader, "p.pid, f.context, f.frame, f.time",
      "LEFT JOIN contexts c ON c.id = f.context LEFT JOIN processes p ON p.id = c.process"
      " ORDER BY f.context, f.frame");

   fputs("pid,context,frame,time", stdout);
   array_foreach (counter, &reader->counters)
      put_heading(counter->column);
   putchar('\n');

   while (reader_next(reader, query)) {
      for (int i = 0; i < NUM_FIXED_COLUMNS; i++) {
         if (i)
            putchar_unlocked(',');
         put_integer(sqlite3_column_int64(query, i));
      }
      for (uint32_t i = 0; i < reader->counters.count; i++) {
         putchar_unlocked(',');
         if (sqlite3_column_type(query, NUM_FIXED_COLUMNS + i) != SQLITE_NULL)
            put_value(query, NUM_FIXED_COLUMNS + i, &reader->counters.items[i]);
      }
      putchar_unlocked('\n');
   }
}
