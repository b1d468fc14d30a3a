/* SPDX-License-Identifier: MIT */

/*
 * An open fdinfo file is swapped for a memory file, which is rewritten whenever it is read from the
 * start. The real kernel then looks after the position, lseek and close.
 */

#include "fdinfo.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fdinfo_text.h"
#include "next.h"
#include "target.h"

#define MAX_DESCRIPTORS 65536

/* Indexed by descriptor. Closing leaves a stale entry, which the inode gives away. */
static struct view {
   _Atomic ino_t inode;
   _Atomic dev_t file_system;
   _Atomic int subject_fd;
} views[MAX_DESCRIPTORS];

/* Asking the kernel covers openat() and every spelling of this process's directory. */
static bool
is_own_fdinfo(int fd)
{
   char link[32], path[96] = "", own_directory[32];

   snprintf(link, sizeof(link), "/proc/self/fd/%d", fd);
   snprintf(own_directory, sizeof(own_directory), "/proc/%d/", getpid());
   return NEXT(readlink)(link, path, sizeof(path) - 1) > 0 &&
          strncmp(path, own_directory, strlen(own_directory)) == 0 && strstr(path, "/fdinfo/");
}

bool
fdinfo_adopt(const char *path, int fd)
{
   if (fd < 0 || fd >= MAX_DESCRIPTORS || !client_newest())
      return false;

   const char *slash = strrchr(path, '/');
   const char *name = slash ? slash + 1 : path;
   uint64_t subject_fd;

   if (!number_parse(&name, &subject_fd) || *name != '\0' || subject_fd > INT_MAX ||
       !client_from_fd((int)subject_fd) || !is_own_fdinfo(fd))
      return false;

   struct stat status;
   const int file = memfd_create("fdinfo", MFD_CLOEXEC);
   if (file < 0)
      return false;

   const bool swapped = NEXT(fstat)(file, &status) == 0 &&
                        dup3(file, fd, fcntl(fd, F_GETFD) & FD_CLOEXEC ? O_CLOEXEC : 0) == fd;

   close(file);
   if (swapped) {
      views[fd].subject_fd = (int)subject_fd;
      views[fd].file_system = status.st_dev;
      views[fd].inode = status.st_ino;
   }
   return swapped;
}

bool
fdinfo_owns(int fd)
{
   ino_t inode = fd >= 0 && fd < MAX_DESCRIPTORS ? views[fd].inode : 0;
   struct stat status;

   if (!inode)
      return false;
   if (NEXT(fstat)(fd, &status) == 0 && status.st_ino == inode &&
       status.st_dev == views[fd].file_system)
      return true;

   atomic_compare_exchange_strong(&views[fd].inode, &inode, 0);
   return false;
}

ssize_t
fdinfo_read(int fd, void *buffer, size_t size, const off_t *offset)
{
   char *text = NULL;
   size_t length = 0;
   ssize_t result = 0;

   if ((offset ? *offset : lseek(fd, 0, SEEK_CUR)) == 0) {
      FILE *out = open_memstream(&text, &length);
      if (!out)
         return -1;

      result = fdinfo_print(out, views[fd].subject_fd);
      const int error = errno;
      fclose(out);
      errno = error;
   }

   /* Threads that share the descriptor must not see each other's half-written text. */
   device_lock();
   if (result == 0 && text && (pwrite(fd, text, length, 0) < 0 || ftruncate(fd, (off_t)length) < 0))
      result = -1;
   if (result == 0)
      result = offset ? NEXT(pread)(fd, buffer, size, *offset) : NEXT(read)(fd, buffer, size);
   device_unlock();

   free(text);
   return result;
}

static ssize_t
stream_read(void *inner, char *buffer, size_t size)
{
   return fdinfo_read(fileno(inner), buffer, size, NULL);
}

static int
stream_seek(void *inner, off64_t *offset, int whence)
{
   *offset = lseek(fileno(inner), *offset, whence);
   return *offset < 0 ? -1 : 0;
}

static int
stream_close(void *inner)
{
   return fclose(inner);
}

FILE *
fdinfo_wrap_stream(FILE *stream)
{
   const cookie_io_functions_t functions = {
      .read = stream_read,
      .seek = stream_seek,
      .close = stream_close,
   };
   FILE *wrapper = fopencookie(stream, "r", functions);

   if (!wrapper)
      fclose(stream);
   return wrapper;
}
