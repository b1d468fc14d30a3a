/* SPDX-License-Identifier: MIT */
#include "tool/json.h"

#include <string.h>

#include "tool/command.h"

json_t *
json_text(const char *text)
{
   json_t *string = text ? json_string(text) : json_null();

   if (!string) {
      char *ascii = must_allocate(strdup(text));

      for (char *c = ascii; *c; c++) {
         if (*c & 0x80)
            *c = '?';
      }
      string = must_allocate(json_string(ascii));
      free(ascii);
   }
   return string;
}

void
json_print(FILE *stream, json_t *value)
{
   json_dumpf(must_allocate(value), stream,
              JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
   fputc('\n', stream);
   json_decref(value);
}
