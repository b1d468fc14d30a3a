/* SPDX-License-Identifier: MIT */

/* A fake of the kernel's hardware perf events, for LD_PRELOAD. FAKE_PERF_EVENTS is a mask of the
 * PERF_COUNT_HW_ events that exist. Time passes only when a test calls fake_perf_advance(). */
#include <dlfcn.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))
#define NEXT(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

struct group {
   uint64_t num_members;
   uint64_t time_enabled;
   uint64_t time_running;
   uint64_t counts[PERF_COUNT_HW_MAX];
};

/* Each thread has one group at a time. */
static _Thread_local struct group group;
static _Thread_local unsigned events[PERF_COUNT_HW_MAX];
static _Thread_local int leader = -1;

static ino_t inodes[1024];

static bool
is_event(int fd)
{
   struct stat status;

   return fd >= 0 && fd < 1024 && inodes[fd] && fstat(fd, &status) == 0 &&
          status.st_ino == inodes[fd];
}

static long
open_event(const struct perf_event_attr *attributes, pid_t thread, int group_fd, long flags)
{
   const char *existing = getenv("FAKE_PERF_EVENTS");
   struct stat status;

   if (attributes->type != PERF_TYPE_HARDWARE || attributes->config >= PERF_COUNT_HW_MAX ||
       (existing && !(strtoul(existing, NULL, 0) >> attributes->config & 1))) {
      errno = ENOENT;
      return -1;
   }
   if (!attributes->exclude_kernel || thread != 0) {
      errno = EACCES;
      return -1;
   }

   int fd = memfd_create("perf_event", flags & PERF_FLAG_FD_CLOEXEC ? MFD_CLOEXEC : 0);
   if (fd < 0 || fd >= 1024 || fstat(fd, &status) != 0)
      abort();
   inodes[fd] = status.st_ino;

   if (group_fd < 0) {
      group = (struct group){0};
      leader = fd;
   }
   events[group.num_members++] = attributes->config;
   return fd;
}

EXPORT void fake_perf_advance(int enabled, int running);

EXPORT void
fake_perf_advance(int enabled, int running)
{
   group.time_enabled += enabled;
   group.time_running += running;
   for (unsigned i = 0; i < group.num_members; i++)
      group.counts[i] += (uint64_t)running * (events[i] + 1);
}

EXPORT long
syscall(long number, ...)
{
   long word[6];
   va_list arguments;

   va_start(arguments, number);
   for (int i = 0; i < 6; i++)
      word[i] = va_arg(arguments, long);
   va_end(arguments);

   if (number == SYS_perf_event_open)
      return open_event((const void *)word[0], word[1], word[3], word[4]);
   return NEXT(syscall)(number, word[0], word[1], word[2], word[3], word[4], word[5]);
}

EXPORT int
ioctl(int fd, unsigned long request, ...)
{
   va_list arguments;

   va_start(arguments, request);
   uint64_t *argument = va_arg(arguments, uint64_t *);
   va_end(arguments);

   if (request != PERF_EVENT_IOC_ID || !is_event(fd))
      return NEXT(ioctl)(fd, request, argument);
   *argument = inodes[fd];
   return 0;
}

EXPORT ssize_t
read(int fd, void *buf, size_t nbytes)
{
   if (fd != leader || !is_event(fd))
      return NEXT(read)(fd, buf, nbytes);
   if (nbytes < sizeof(group)) {
      errno = ENOSPC;
      return -1;
   }
   *(struct group *)buf = group;
   return (3 + group.num_members) * sizeof(uint64_t);
}
