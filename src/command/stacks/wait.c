/* SPDX-License-Identifier: MIT */
#include "command/stacks/wait.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "command/support/utf8.h"
#include "util/macros.h"

enum target_argument {
   NO_TARGET,
   FIRST_IS_FD,
   FIRST_IS_PATH,
   SECOND_IS_PATH,
};

static const struct wait {
   long system_call;
   enum activity activity;
   enum target_argument target;
} waits[] = {
   {-1, ACTIVITY_PAGING},
   {SYS_read, ACTIVITY_READING, FIRST_IS_FD},
   {SYS_readv, ACTIVITY_READING, FIRST_IS_FD},
   {SYS_pread64, ACTIVITY_READING, FIRST_IS_FD},
   {SYS_preadv, ACTIVITY_READING, FIRST_IS_FD},
   {SYS_preadv2, ACTIVITY_READING, FIRST_IS_FD},
   {SYS_getdents64, ACTIVITY_READING, FIRST_IS_FD},
   {SYS_recvfrom, ACTIVITY_READING, FIRST_IS_FD},
   {SYS_recvmsg, ACTIVITY_READING, FIRST_IS_FD},
   {SYS_write, ACTIVITY_WRITING, FIRST_IS_FD},
   {SYS_writev, ACTIVITY_WRITING, FIRST_IS_FD},
   {SYS_pwrite64, ACTIVITY_WRITING, FIRST_IS_FD},
   {SYS_pwritev, ACTIVITY_WRITING, FIRST_IS_FD},
   {SYS_pwritev2, ACTIVITY_WRITING, FIRST_IS_FD},
   {SYS_fsync, ACTIVITY_WRITING, FIRST_IS_FD},
   {SYS_fdatasync, ACTIVITY_WRITING, FIRST_IS_FD},
   {SYS_ftruncate, ACTIVITY_WRITING, FIRST_IS_FD},
   {SYS_sendto, ACTIVITY_WRITING, FIRST_IS_FD},
   {SYS_sendmsg, ACTIVITY_WRITING, FIRST_IS_FD},
   {SYS_rename, ACTIVITY_WRITING, SECOND_IS_PATH},
   {SYS_unlink, ACTIVITY_WRITING, FIRST_IS_PATH},
   {SYS_open, ACTIVITY_OPENING, FIRST_IS_PATH},
   {SYS_openat, ACTIVITY_OPENING, SECOND_IS_PATH},
   {SYS_newfstatat, ACTIVITY_OPENING, SECOND_IS_PATH},
   {SYS_statx, ACTIVITY_OPENING, SECOND_IS_PATH},
   {SYS_connect, ACTIVITY_OPENING, FIRST_IS_FD},
   {SYS_futex, ACTIVITY_LOCK},
   {SYS_semop, ACTIVITY_LOCK},
   {SYS_semtimedop, ACTIVITY_LOCK},
   {SYS_flock, ACTIVITY_LOCK, FIRST_IS_FD},
   {SYS_fcntl, ACTIVITY_LOCK, FIRST_IS_FD},
   {SYS_nanosleep, ACTIVITY_TIMER},
   {SYS_clock_nanosleep, ACTIVITY_TIMER},
   {SYS_poll, ACTIVITY_EVENTS},
   {SYS_ppoll, ACTIVITY_EVENTS},
   {SYS_select, ACTIVITY_EVENTS},
   {SYS_pselect6, ACTIVITY_EVENTS},
   {SYS_epoll_wait, ACTIVITY_EVENTS},
   {SYS_epoll_pwait, ACTIVITY_EVENTS},
   {SYS_epoll_pwait2, ACTIVITY_EVENTS},
   {SYS_wait4, ACTIVITY_CHILD},
   {SYS_waitid, ACTIVITY_CHILD},
   {SYS_ioctl, ACTIVITY_DEVICE, FIRST_IS_FD},
};

/* A thread that a signal or a debugger has stopped still shows the call that it was in. */
static bool
is_stopped(const struct sleeping_sampler *sampler)
{
   char text[128] = "";
   int fd = openat(sampler->folder, "stat", O_RDONLY | O_CLOEXEC);

   if (fd < 0)
      return false;

   const char *name_end = read(fd, text, sizeof(text) - 1) > 0 ? strrchr(text, ')') : NULL;
   close(fd);
   return name_end && name_end[1] && (name_end[2] == 'T' || name_end[2] == 't');
}

/* With nothing to watch, poll() and select() are ways to sleep. */
static bool
watches_nothing(const struct whereabouts *where)
{
   if (where->system_call == SYS_poll || where->system_call == SYS_ppoll)
      return (uint32_t)where->arguments[1] == 0;
   return (where->system_call == SYS_select || where->system_call == SYS_pselect6) &&
          (uint32_t)where->arguments[0] == 0;
}

static char *
find_target(const struct sleeping_sampler *sampler, const struct address_space *space,
            const struct whereabouts *where, enum target_argument argument)
{
   char target[PATH_MAX] = "", link[32];

   if (argument == FIRST_IS_FD) {
      snprintf(link, sizeof(link), "fd/%d", (int)where->arguments[0]);

      /* What has no path reads as "pipe:[1234]", and the number means nothing to the user. */
      char *number = readlinkat(sampler->folder, link, target, sizeof(target) - 1) > 0 &&
                           (strncmp(target, "pipe:", 5) == 0 || strncmp(target, "socket:", 7) == 0)
                        ? strchr(target, ':')
                        : NULL;
      if (number)
         *number = '\0';
   } else if (argument != NO_TARGET) {
      address_space_read(space, where->arguments[argument == SECOND_IS_PATH], target,
                         sizeof(target) - 1);
   }
   return target[0] ? utf8_repair(target) : NULL;
}

enum activity
wait_describe(const struct sleeping_sampler *sampler, const struct address_space *space,
              const struct whereabouts *where, char **target)
{
   *target = NULL;
   if (is_stopped(sampler))
      return ACTIVITY_STOPPED;
   if (watches_nothing(where))
      return ACTIVITY_TIMER;

   for (const struct wait *wait = waits; wait < waits + ARRAY_SIZE(waits); wait++) {
      if (wait->system_call == where->system_call) {
         *target = find_target(sampler, space, where, wait->target);
         return wait->activity;
      }
   }
   return ACTIVITY_SYSTEM_CALL;
}
