/* SPDX-License-Identifier: MIT */
#include "command/support/utf8.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "command/support/fail.h"

#define REPLACEMENT "\xef\xbf\xbd"

/* 0 if no character starts here. */
static size_t
character_size(const char *text)
{
   static locale_t utf8;
   mbstate_t state = {0};
   wchar_t character = 0;

   if (!(*text & 0x80))
      return 1;
   if (!utf8 && !(utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)))
      return 0;

   locale_t previous = uselocale(utf8);
   size_t size = mbrtowc(&character, text, strnlen(text, 4), &state);
   uselocale(previous);
   return size <= 4 && character <= 0x10ffff ? size : 0;
}

char *
utf8_repair(const char *text)
{
   char *copy = must_allocate(malloc(strlen(text) * strlen(REPLACEMENT) + 1));
   char *out = copy;

   for (size_t size; *text; text += MAX2(size, 1)) {
      size = character_size(text);
      out = size ? mempcpy(out, text, size) : stpcpy(out, REPLACEMENT);
   }
   *out = '\0';
   return copy;
}
