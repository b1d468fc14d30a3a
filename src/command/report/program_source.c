/* SPDX-License-Identifier: MIT */

/* report --program */
#include <ctype.h>

#include "command/output/terminal.h"
#include "command/report/programs.h"
#include "command/report/report.h"
#include "command/support/fail.h"

/* Tabs and ends of lines are kept, and the terminal obeys nothing else. */
static void
print_source(const char *source)
{
   for (const unsigned char *next = (const unsigned char *)source; *next; next++) {
      bool is_wide_control = next[0] == 0xc2 && next[1] >= 0x80 && next[1] < 0xa0;
      bool is_layout = *next == '\t' || *next == '\n' || (*next == '\r' && next[1] == '\n');

      next += is_wide_control;
      putchar(is_wide_control || (*next < 0x80 && iscntrl(*next) && !is_layout) ? '?' : *next);
   }
}

/* A pipeline has several sources, and so has a label that several programs share. */
sqlite3_stmt *
report_query_sources(const struct reader *reader, const char *name)
{
   return reader_query(reader,
                       "SELECT hash, source FROM program_sources WHERE hash = lower(trim(%Q))"
                       " OR hash IN (SELECT hash FROM programs WHERE name = %Q) ORDER BY rowid",
                       name, name);
}

void
report_program_source(const struct reader *reader, const char *name, bool as_json)
{
   sqlite3_stmt *query = report_query_sources(reader, name);
   json_t *list = json_array();
   bool is_found = false;

   while (reader_next(reader, query)) {
      const char *hash = reader_text(query, 0), *source = reader_text(query, 1);

      if (as_json) {
         json_array_append_new(
            list, json_pack("{so so}", "hash", json_text(hash), "source", json_text(source)));
      } else {
         if (is_found)
            terminal_line("// program %s", hash);
         print_source(source);
      }
      is_found = true;
   }

   if (!is_found &&
       reader_integer(reader, "SELECT 1 FROM segments WHERE program = %Q LIMIT 1", name))
      fail("%s has no source for '%s', which was not built from GLSL in this run", reader->path,
           name);
   if (!is_found)
      fail("%s has no program named '%s'", reader->path, name);
   if (as_json)
      json_print(stdout, json_pack("{so sO}", "name", json_text(name), "sources", list));
   json_decref(list);
}
