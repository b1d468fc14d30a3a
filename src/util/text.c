/* SPDX-License-Identifier: MIT */
#include "util/text.h"

#include <string.h>

#define WHITE_SPACE " \t\r\n"

bool
text_has_word(const char *list, const char *word)
{
   size_t length = strlen(word);

   for (const char *at = list; length && (at = strstr(at, word)); at++) {
      if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
         return true;
   }
   return false;
}

void
text_make_printable(char *text)
{
   for (unsigned char *at = (unsigned char *)text; *at; at++) {
      bool is_c1_control = at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f;

      if (is_c1_control)
         at[0] = at[1] = '?';
      else if (*at < ' ' || *at == 0x7f)
         *at = '?';
   }
}

char *
text_append(char *out, const char *text, size_t max_length)
{
   if (text)
      out = mempcpy(out, text, strnlen(text, max_length));
   *out = '\0';
   return out + 1;
}

char *
text_trim(char *text)
{
   for (size_t length = strlen(text); length && strchr(WHITE_SPACE, text[length - 1]); length--)
      text[length - 1] = '\0';
   return text + strspn(text, WHITE_SPACE);
}
