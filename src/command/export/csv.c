/* SPDX-License-Identifier: MIT */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/export/export.h"
#include "command/support/utf8.h"
#include "util/text.h"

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
export_csv(const struct reader *reader)
{
   fputs("pid,context,frame,time", stdout);
   array_foreach (counter, &reader->counters)
      put_heading(counter->column);
   puts(",duration,window");
   frames_visit(reader, (struct frame_query){0}, put_frame, (void *)reader);
}
