/* SPDX-License-Identifier: MIT */

/* Wrappers for the functions that describe files. */

#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "tree.h"
#include "wrap.h"

EXPORT int
fstatat(int directory, const char *path, struct stat *status, int flags)
{
   struct entry entry;

   if (tree_lookup(path, &entry))
      return entry_stat(&entry, status);
   if (NEXT(fstatat)(directory, path, status, flags) < 0)
      return -1;
   tree_disguise(status);
   return 0;
}

EXPORT int
fstat(int fd, struct stat *status)
{
   if (NEXT(fstat)(fd, status) < 0)
      return -1;
   tree_disguise(status);
   return 0;
}

EXPORT int
stat(const char *path, struct stat *status)
{
   return fstatat(AT_FDCWD, path, status, 0);
}

EXPORT int
lstat(const char *path, struct stat *status)
{
   return fstatat(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

EXPORT int
access(const char *path, int mode)
{
   struct entry entry;
   struct stat status;

   return tree_lookup(path, &entry) ? entry_stat(&entry, &status) : NEXT(access)(path, mode);
}

static ssize_t
copy_link(const char *target, size_t length, char *buffer, size_t size)
{
   const size_t copied = length < size ? length : size;

   memcpy(buffer, target, copied);
   return (ssize_t)copied;
}

EXPORT ssize_t
readlinkat(int directory, const char *path, char *buffer, size_t size)
{
   static const char prefix[] = "/memfd:" NODE_FILE_PREFIX;
   struct entry entry;

   if (tree_lookup(path, &entry)) {
      if (S_ISLNK(entry.mode))
         return copy_link(entry.text, strlen(entry.text), buffer, size);
      errno = entry.mode ? EINVAL : ENOENT;
      return -1;
   }

   const ssize_t length = NEXT(readlinkat)(directory, path, buffer, size);
   if (length <= 0 ||
       memcmp(buffer, prefix, (size_t)length < strlen(prefix) ? (size_t)length : strlen(prefix)) !=
          0)
      return length;

   /* /proc/self/fd/N leads to the node. The caller's buffer may have cut the name short. */
   char whole[96] = "";
   if (NEXT(readlinkat)(directory, path, whole, sizeof(whole) - 1) < 0 ||
       strncmp(whole, prefix, strlen(prefix)) != 0)
      return length;

   const char *node = whole + strlen(prefix);
   return copy_link(node, strcspn(node, " "), buffer, size);
}

EXPORT ssize_t
readlink(const char *path, char *buffer, size_t size)
{
   return readlinkat(AT_FDCWD, path, buffer, size);
}

/* Fake paths resolve to themselves, lest a real GPU's links lead libdrm out of the fake. */
EXPORT char *
realpath(const char *path, char *resolved)
{
   struct entry entry;
   struct stat status;

   if (!tree_lookup(path, &entry))
      return NEXT(realpath)(path, resolved);
   if (entry_stat(&entry, &status) < 0)
      return NULL;
   if (!resolved)
      return strdup(path);
   snprintf(resolved, PATH_MAX, "%s", path);
   return resolved;
}

/* Programs built with _FORTIFY_SOURCE call these instead. */

static ssize_t
fortified_readlink(const char *path, char *buffer, size_t size, size_t capacity)
{
   check_capacity(size, capacity);
   return readlink(path, buffer, size);
}

static ssize_t
fortified_readlinkat(int directory, const char *path, char *buffer, size_t size, size_t capacity)
{
   check_capacity(size, capacity);
   return readlinkat(directory, path, buffer, size);
}

static char *
fortified_realpath(const char *path, char *resolved, size_t capacity)
{
   check_capacity(PATH_MAX, capacity);
   return realpath(path, resolved);
}

EXPORT_AS(fstatat, fstatat64);
EXPORT_AS(fstat, fstat64);
EXPORT_AS(stat, stat64);
EXPORT_AS(lstat, lstat64);
EXPORT_AS(fortified_readlink, __readlink_chk);
EXPORT_AS(fortified_readlinkat, __readlinkat_chk);
EXPORT_AS(fortified_realpath, __realpath_chk);
