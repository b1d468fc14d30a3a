/* SPDX-License-Identifier: MIT */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/export/export.h"
#include "command/support/utf8.h"
#include "util/macros.h"
#include "util/text.h"

static void
put_text(const char *name)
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

static void
put_cell(int64_t value)
{
   putchar_unlocked(',');
   put_integer(value);
}

static void
put_frame(void *data, const struct frame *frame)
{
   const struct reader *reader = data;

   put_integer(pid_of_window(reader, frame->id.window));
   put_cell(sqlite3_column_int64(frame->row, FRAME_CONTEXT));
   put_cell(frame->id.number);
   put_cell(sqlite3_column_int64(frame->row, FRAME_TIME));
   for (uint32_t i = 0; i < reader->counters.count; i++) {
      putchar_unlocked(',');
      if (!isnan(frame->values[i]))
         put_value(reader, frame, i);
   }
   put_cell((int64_t)frame->duration);
   put_cell(frame->id.window);
   putchar_unlocked('\n');
}

void
export_csv(const struct reader *reader, struct window_choice choice)
{
   struct frame_query query = {0};

   if (choice.window || choice.process)
      query.window =
         reader->range.window ? reader->range.window : windows_find_main(reader, choice);

   fputs("pid,context,frame,time", stdout);
   array_foreach (counter, &reader->counters)
      put_text(counter->column);
   puts(",duration,window");
   if (query.window || !choice.process)
      frames_visit(reader, query, put_frame, (void *)reader);
}

static void
put_json(const json_t *value)
{
   if (json_is_number(value))
      printf(",%.0f", json_number_value(value));
   else
      put_text(json_is_string(value) ? json_string_value(value) : "");
}

void
export_stutters(const struct reader *reader, struct window_choice choice)
{
   static const struct {
      const char *key;
      const char *inside; /* the stutter's member that has it, or NULL */
   } columns[] = {
      {"frame"},          {"last_frame"},    {"frames"},
      {"time"},           {"duration"},      {"lost"},
      {"usual_duration"}, {"cause"},         {"function", "place"},
      {"file", "place"},  {"line", "place"}, {"call"},
      {"summary"},        {"evidence"},
   };
   json_t *stutters = read_stutters(reader, choice), *stutter;
   size_t index;

   fputs("window", stdout);
   for (size_t i = 0; i < ARRAY_SIZE(columns); i++)
      put_text(columns[i].key);
   putchar('\n');

   json_array_foreach(stutters, index, stutter)
   {
      put_integer(json_integer_value(json_object_get(stutter, "window")));
      for (size_t i = 0; i < ARRAY_SIZE(columns); i++) {
         const json_t *owner =
            columns[i].inside ? json_object_get(stutter, columns[i].inside) : stutter;

         put_json(json_object_get(owner, columns[i].key));
      }
      putchar('\n');
   }
   json_decref(stutters);
}

void
export_marks(const struct reader *reader, struct window_choice choice)
{
   sqlite3_stmt *marks = query_marks(reader);

   puts("time,name");
   while (reader_next(reader, marks)) {
      put_integer(sqlite3_column_int64(marks, 0));
      put_text(reader_text(marks, 1));
      putchar('\n');
   }
}
