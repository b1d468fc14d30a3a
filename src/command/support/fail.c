/* SPDX-License-Identifier: MIT */
#include "command/support/fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "util/log.h"

void
fail(const char *format, ...)
{
   char cause[2000];
   va_list arguments;

   va_start(arguments, format);
   vsnprintf(cause, sizeof(cause), format, arguments);
   va_end(arguments);

   log_line("%s", cause);
   exit(STATUS_BAD_INPUT);
}

void *
must_allocate(void *memory)
{
   if (!memory)
      fail("out of memory");
   return memory;
}
