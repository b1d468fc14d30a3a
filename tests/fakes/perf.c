/* SPDX-License-Identifier: MIT */

/* A fake of the kernel's hardware perf events, for LD_PRELOAD. FAKE_PERF_EVENTS is a mask of the
 * PERF_COUNT_HW_ events that exist. Time passes only when a test calls fake_perf_advance().
 * With FAKE_PERF_SMALL_EVENTS the CPU is a hybrid, and that is the mask of its small cores. */
#undef _FILE_OFFSET_BITS
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

/* As on Intel's hybrids, the big cores have PERF_TYPE_RAW, and take events that name no PMU. */
#define SMALL_TYPE 10

/* Each thread has one group at a time on each kind of core. */
static _Thread_local struct core {
   struct group group;
   unsigned events[PERF_COUNT_HW_MAX];
   int leader;
} cores[2] = {{.leader = -1}, {.leader = -1}};
static _Thread_local bool is_on_small_core;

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
   bool is_small = attributes->config >> PERF_PMU_TYPE_SHIFT == SMALL_TYPE;
   const char *existing = getenv(is_small ? "FAKE_PERF_SMALL_EVENTS" : "FAKE_PERF_EVENTS");
   unsigned event = attributes->config & PERF_HW_EVENT_MASK;
   struct core *core = &cores[is_small];
   struct stat status;

   if (attributes->type != PERF_TYPE_HARDWARE || event >= PERF_COUNT_HW_MAX ||
       (existing && !(strtoul(existing, NULL, 0) >> event & 1))) {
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
      cores[!is_small].leader = cores[!is_small].leader == fd ? -1 : cores[!is_small].leader;
      *core = (struct core){.leader = fd};
   } else if (group_fd != core->leader) {
      abort();
   }
   core->events[core->group.num_members++] = event;
   return fd;
}

EXPORT void fake_perf_advance(int enabled, int running);
EXPORT void fake_perf_move(bool to_small_core);

EXPORT void
fake_perf_advance(int enabled, int running)
{
   struct core *core = &cores[is_on_small_core];

   cores[0].group.time_enabled += enabled;
   cores[1].group.time_enabled += enabled;
   core->group.time_running += running;
   for (unsigned i = 0; i < core->group.num_members; i++)
      core->group.counts[i] += (uint64_t)running * (core->events[i] + 1) * (is_on_small_core + 1);
}

EXPORT void
fake_perf_move(bool to_small_core)
{
   is_on_small_core = to_small_core;
}

EXPORT int
open(const char *file, int oflag, ...)
{
   va_list arguments;

   va_start(arguments, oflag);
   mode_t mode = va_arg(arguments, mode_t);
   va_end(arguments);

   if (!strstr(file, "/sys/bus/event_source/devices/cpu_"))
      return NEXT(open)(file, oflag, mode);
   if (!getenv("FAKE_PERF_SMALL_EVENTS") || strstr(file, "lowpower")) {
      errno = ENOENT;
      return -1;
   }

   int fd = memfd_create("type", MFD_CLOEXEC);
   dprintf(fd, "%d\n", strstr(file, "cpu_atom") ? SMALL_TYPE : PERF_TYPE_RAW);
   lseek(fd, 0, SEEK_SET);
   return fd;
}

EXPORT int open64(const char *file, int oflag, ...) __attribute__((alias("open")));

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
   const struct core *core = &cores[fd == cores[1].leader];

   if (fd != core->leader || !is_event(fd))
      return NEXT(read)(fd, buf, nbytes);
   if (nbytes < sizeof(core->group)) {
      errno = ENOSPC;
      return -1;
   }
   *(struct group *)buf = core->group;
   return (3 + core->group.num_members) * sizeof(uint64_t);
}
