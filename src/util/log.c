/* SPDX-License-Identifier: MIT */
#include "util/log.h"

#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "util/hash.h"
#include "util/seccomp.h"
#include "util/text.h"

static bool
is_news(const char *line)
{
   static atomic_uint printed[64];
   unsigned hash;

   HASH_VALUE(line, strlen(line), hash);
   hash |= 1;

   for (unsigned i = 0; i < ARRAY_SIZE(printed); i++) {
      unsigned held = 0;

      if (atomic_compare_exchange_strong(&printed[i], &held, hash))
         return true;
      if (held == hash)
         break;
   }
   return false;
}

PRINTFLIKE(2, 0)
static void
write_line(bool once, const char *format, va_list arguments)
{
   int saved_errno = errno;
   char line[2048];

   /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): a false alarm of clang-tidy 14 */
   vsnprintf(line, sizeof(line), format, arguments);
   text_make_printable(line);
   if (!once || (is_news(line) && !seccomp_is_confined() && log_is_harmless(poll)))
      dprintf(STDERR_FILENO, "glperfmon: %s\n", line);
   errno = saved_errno;
}

void
log_line(const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   write_line(false, format, arguments);
   va_end(arguments);
}

void
log_once(const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   write_line(true, format, arguments);
   va_end(arguments);
}
