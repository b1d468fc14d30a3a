/* SPDX-License-Identifier: MIT */

/* Wrappers for opening, reading and ioctl. */

#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS

#include <drm.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "fdinfo.h"
#include "ioctls.h"
#include "tree.h"
#include "wrap.h"

static bool
takes_mode(int flags)
{
   return (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
}

static int
open_path(int directory, const char *path, int flags, mode_t mode)
{
   struct entry entry;

   if (tree_lookup(path, &entry))
      return entry_open(&entry, flags);

   const int fd = NEXT(openat)(directory, path, flags, mode);
   fdinfo_adopt(path, fd);
   return fd;
}

EXPORT int
open(const char *path, int flags, ...)
{
   va_list arguments;

   va_start(arguments, flags);
   const mode_t mode = takes_mode(flags) ? va_arg(arguments, mode_t) : 0;
   va_end(arguments);
   return open_path(AT_FDCWD, path, flags, mode);
}

EXPORT int
openat(int directory, const char *path, int flags, ...)
{
   va_list arguments;

   va_start(arguments, flags);
   const mode_t mode = takes_mode(flags) ? va_arg(arguments, mode_t) : 0;
   va_end(arguments);
   return open_path(directory, path, flags, mode);
}

EXPORT FILE *
fopen(const char *path, const char *mode)
{
   struct entry entry;

   if (tree_lookup(path, &entry)) {
      const int access_mode = mode[0] == 'r' && !strchr(mode, '+') ? O_RDONLY : O_RDWR;
      const int fd = entry_open(&entry, access_mode | (strchr(mode, 'e') ? O_CLOEXEC : 0));
      FILE *stream = fd < 0 ? NULL : fdopen(fd, mode);

      if (fd >= 0 && !stream)
         close(fd);
      return stream;
   }

   FILE *stream = NEXT(fopen)(path, mode);
   return stream && fdinfo_adopt(path, fileno(stream)) ? fdinfo_wrap_stream(stream) : stream;
}

EXPORT ssize_t
read(int fd, void *buffer, size_t size)
{
   return fdinfo_owns(fd) ? fdinfo_read(fd, buffer, size, NULL) : NEXT(read)(fd, buffer, size);
}

EXPORT ssize_t
pread(int fd, void *buffer, size_t size, off_t offset)
{
   return fdinfo_owns(fd) ? fdinfo_read(fd, buffer, size, &offset)
                          : NEXT(pread)(fd, buffer, size, offset);
}

EXPORT int
ioctl(int fd, unsigned long command, ...)
{
   va_list arguments;

   va_start(arguments, command);
   void *argument = va_arg(arguments, void *);
   va_end(arguments);

   struct client *client = _IOC_TYPE(command) == DRM_IOCTL_BASE ? client_from_fd(fd) : NULL;
   return client ? client_ioctl(client, fd, (uint32_t)command, argument)
                 : NEXT(ioctl)(fd, command, argument);
}

/* Programs built with _FORTIFY_SOURCE call these instead. */

static int
fortified_open(const char *path, int flags)
{
   return open_path(AT_FDCWD, path, flags, 0);
}

static int
fortified_openat(int directory, const char *path, int flags)
{
   return open_path(directory, path, flags, 0);
}

static ssize_t
fortified_read(int fd, void *buffer, size_t size, size_t capacity)
{
   check_capacity(size, capacity);
   return read(fd, buffer, size);
}

static ssize_t
fortified_pread(int fd, void *buffer, size_t size, off_t offset, size_t capacity)
{
   check_capacity(size, capacity);
   return pread(fd, buffer, size, offset);
}

EXPORT_AS(open, open64);
EXPORT_AS(openat, openat64);
EXPORT_AS(fopen, fopen64);
EXPORT_AS(pread, pread64);
EXPORT_AS(fortified_open, __open_2);
EXPORT_AS(fortified_open, __open64_2);
EXPORT_AS(fortified_openat, __openat_2);
EXPORT_AS(fortified_openat, __openat64_2);
EXPORT_AS(fortified_read, __read_chk);
EXPORT_AS(fortified_pread, __pread_chk);
EXPORT_AS(fortified_pread, __pread64_chk);
