/* SPDX-License-Identifier: MIT */

/* All open files of a device look alike to fstat(), so ours carry a mark: their F_SETSIG signal,
 * which is never sent without O_ASYNC. */
#ifndef UTIL_OWN_FILE_H
#define UTIL_OWN_FILE_H

#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>

#include "util/seccomp.h"

#define OWN_FILE_MARK SIGURG

static inline int
own_file_open(const char *path)
{
   int fd = seccomp_is_confined() ? -1 : open(path, O_RDWR | O_CLOEXEC);

   if (fd >= 0)
      fcntl(fd, F_SETSIG, OWN_FILE_MARK);
   return fd;
}

static inline bool
is_own_file(int fd)
{
   return fcntl(fd, F_GETSIG) == OWN_FILE_MARK;
}

#endif
