/* SPDX-License-Identifier: MIT */
#include "inject/audit/memcheck.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "inject/audit/libc.h"

#ifdef WITH_VALGRIND
#include <valgrind.h>
#else
#define RUNNING_ON_VALGRIND 0
#define VALGRIND_CLO_CHANGE(option) (void)(option)
#endif

/* The loader takes memory for an audit library before malloc() exists, and the clean-up that
 * valgrind asks of glibc at exit passes that memory to free(). */
static const char suppressions[] =
   "{\n glperfmon-audit-free\n Memcheck:Free\n fun:free\n ...\n fun:__libc_freeres\n}\n";

void
memcheck_suppress_loader_errors(void)
{
   int fd = RUNNING_ON_VALGRIND && program_libc ? LIBC(memfd_create)("glperfmon", MFD_CLOEXEC) : -1;
   char option[64];

   if (fd < 0)
      return;

   /* valgrind reads the file at once. */
   LIBC(snprintf)(option, sizeof(option), "--suppressions=/proc/self/fd/%d", fd);
   if (LIBC(write)(fd, suppressions, sizeof(suppressions) - 1) == sizeof(suppressions) - 1)
      VALGRIND_CLO_CHANGE(option);
   LIBC(close)(fd);
}

void
memcheck_follow_exec(void)
{
   VALGRIND_CLO_CHANGE("--trace-children=yes");
}
