/* SPDX-License-Identifier: MIT */

/* Linked into copies of the layer and the command with --wrap, so that only our own calls fail.
 *
 * FAULT_LOG names a file that gets a line for each call: the function and its caller's offset.
 * FAULT_AT=N fails the call with that number, from 0, and FAULT_AT=N+ all from there on.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's names */

static bool
fails(const char *function, const char *caller, int error)
{
   static atomic_long num_calls;
   const char *log = getenv("FAULT_LOG"), *setting = getenv("FAULT_AT");
   long number = num_calls++;

   if (log) {
      FILE *file = fopen(log, "ae");

      fprintf(file, "%s%+td\n", function, caller - (const char *)fails);
      fclose(file);
   }
   if (!setting || (strchr(setting, '+') ? number < atol(setting) : number != atol(setting)))
      return false;

   errno = error;
   return true;
}

#define FAILS(error) fails(__func__, __builtin_return_address(0), error)

#define WRAP(type, name, parameters, arguments, failure, error)                                    \
   type __real_##name parameters;                                                                  \
   type __wrap_##name parameters;                                                                  \
   type __wrap_##name parameters                                                                   \
   {                                                                                               \
      return FAILS(error) ? (failure) : __real_##name arguments;                                   \
   }

WRAP(void *, malloc, (size_t size), (size), NULL, ENOMEM)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), NULL, ENOMEM)
WRAP(void *, reallocarray, (void *old, size_t count, size_t size), (old, count, size), NULL, ENOMEM)
WRAP(char *, strdup, (const char *text), (text), NULL, ENOMEM)
WRAP(FILE *, open_memstream, (char **text, size_t *size), (text, size), NULL, ENOMEM)
WRAP(void *, dlopen, (const char *path, int flags), (path, flags), NULL, ENOMEM)
WRAP(int, open64, (const char *path, int flags, int mode), (path, flags, mode), -1, EMFILE)
WRAP(int, ioctl, (int fd, unsigned long request, void *data), (fd, request, data), -1, EIO)
WRAP(int, socket, (int domain, int type, int protocol), (domain, type, protocol), -1, EMFILE)
WRAP(ssize_t, sendmsg, (int fd, const void *message, int flags), (fd, message, flags), -1, ENOBUFS)
WRAP(ssize_t, recvmsg, (int fd, void *message, int flags), (fd, message, flags), -1, ENOMEM)
WRAP(void *, mmap64, (void *at, size_t size, int access, int flags, int fd, off64_t offset),
     (at, size, access, flags, fd, offset), MAP_FAILED, ENOMEM)
WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t *attributes, void *(*run)(void *), void *data),
     (thread, attributes, run, data), EAGAIN, EAGAIN)

int __wrap_asprintf(char **text, const char *format, ...);

int
__wrap_asprintf(char **text, const char *format, ...)
{
   va_list arguments;

   if (FAILS(ENOMEM))
      return -1;

   va_start(arguments, format);
   int length = vasprintf(text, format, arguments);
   va_end(arguments);
   return length;
}

/* NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses) */
