/* SPDX-License-Identifier: MIT */
#include "command/support/json.h"

#include <math.h>

#include "command/support/fail.h"
#include "command/support/utf8.h"

json_t *
json_text(const char *text)
{
   if (!text)
      return json_null();

   char *repaired = utf8_repair(text);
   json_t *string = must_allocate(json_string(repaired));
   free(repaired);
   return string;
}

json_t *
json_words(char *const *words)
{
   json_t *array = must_allocate(json_array());

   for (; *words; words++)
      json_array_append_new(array, json_text(*words));
   return array;
}

json_t *
json_number(double value)
{
   if (!isfinite(value))
      return json_null();
   return value == floor(value) && fabs(value) < 0x1p63 ? json_integer((json_int_t)value)
                                                        : json_real(value);
}

char *
json_quote(const char *text)
{
   json_t *string = json_text(text);
   char *quoted = must_allocate(json_dumps(string, JSON_ENCODE_ANY | JSON_ENSURE_ASCII));

   json_decref(string);
   return quoted;
}

void
json_print(FILE *stream, json_t *value)
{
   json_dumpf(must_allocate(value), stream,
              JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
   fputc('\n', stream);
   json_decref(value);
}
