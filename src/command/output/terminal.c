/* SPDX-License-Identifier: MIT */
#include "command/output/terminal.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "command/output/quantity.h"
#include "command/support/fail.h"
#include "command/support/utf8.h"
#include "util/text.h"

#define MAX_SHORT_LENGTH 100

struct short_text
shortened(const char *text)
{
   struct short_text result;
   int length = (int)strnlen(text, MAX_SHORT_LENGTH);

   while (length && (text[length] & 0xc0) == 0x80)
      length--;
   snprintf(result.text, sizeof(result.text), "%.*s%s", length, text, text[length] ? "..." : "");
   return result;
}

/* A stray byte can be an 8-bit control character. */
static char *
make_safe(const char *text)
{
   char *safe = utf8_repair(text);

   text_make_printable(safe);
   return safe;
}

void
terminal_print(FILE *out, const char *format, ...)
{
   va_list arguments;
   char *line;

   va_start(arguments, format);
   must_succeed(vasprintf(&line, format, arguments) >= 0);
   va_end(arguments);

   char *safe = make_safe(line);
   text_trim(safe);
   fprintf(out, "%s\n", safe);
   free(safe);
   free(line);
}

void
row_text(struct table_row *row, int width, const char *text)
{
   char *safe = make_safe(text);
   size_t length = strlen(row->text);
   int bytes = abs(width);

   /* printf pads by bytes, and the later bytes of a character take no column. */
   for (const char *byte = safe; *byte; byte++)
      bytes += (*byte & 0xc0) == 0x80;
   snprintf(row->text + length, sizeof(row->text) - length, " %*s", width < 0 ? -bytes : bytes,
            safe);
   free(safe);
}

void
row_quantity(struct table_row *row, int width, double value, const char *unit)
{
   row_text(row, width, isnan(value) ? "-" : quantity(value, unit).text);
}
