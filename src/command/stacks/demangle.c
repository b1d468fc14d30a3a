/* SPDX-License-Identifier: MIT */
#include "command/stacks/demangle.h"

#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"

/* From the C++ library, whose header for it is not C. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
char *__cxa_demangle(const char *mangled, char *buffer, size_t *size, int *status);

static void
cut_parameters(char *name)
{
   int nesting = 0;

   for (char *at = strrchr(name, ')'); at && at > name; at--) {
      nesting += (*at == ')') - (*at == '(');
      if (!nesting) {
         *at = '\0';
         return;
      }
   }
}

/* The name of a template function starts with its return type. */
static void
cut_return_type(char *name)
{
   const char *start = name;
   int nesting = 0;

   for (const char *at = name; *at && (nesting || strncmp(at, "operator", 8) != 0); at++) {
      nesting += !!strchr("<({", *at) - !!strchr(">)}", *at);
      if (*at == ' ' && !nesting && strncmp(at, " const::", 8) != 0)
         start = at + 1;
   }
   memmove(name, start, strlen(start) + 1);
}

char *
demangle(const char *symbol)
{
   /* The compiler adds suffixes such as ".cold" and ".isra.0", and the linker "@GLIBC_2.2.5". */
   static const char *const suffixes[] = {"@",           ".cold",      ".isra.", ".part.",
                                          ".constprop.", ".lto_priv.", ".llvm."};
   char *bare = must_allocate(strdup(symbol));

   for (size_t i = 0; i < ARRAY_SIZE(suffixes); i++) {
      char *suffix = strstr(bare, suffixes[i]);

      if (suffix && suffix != bare)
         *suffix = '\0';
   }

   char *name = is_mangled(bare) ? __cxa_demangle(bare, NULL, NULL, NULL) : NULL;
   if (!name)
      return bare;

   free(bare);
   cut_parameters(name);
   cut_return_type(name);
   return name;
}
