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
terminal_cell(const char *text, int width)
{
   char *safe = make_safe(text);

   printf(" %*s", padded_width(safe, width), safe);
   free(safe);
}

void
terminal_quantity(double value, const char *unit, int width)
{
   terminal_cell(isnan(value) ? "-" : quantity(value, unit).text, width);
}
