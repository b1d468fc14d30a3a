/* SPDX-License-Identifier: MIT */
#include "command/stacks/sleeping.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool
read_text(int fd, char *text, size_t size)
{
   ssize_t length = pread(fd, text, size - 1, 0);

   text[length > 0 ? length : 0] = '\0';
   return length > 0;
}

/* The line NSpid has the thread's id in each namespace, and last in its own. */
static pid_t
own_id_of(pid_t pid, pid_t tid)
{
   char path[64], *line = NULL;
   size_t size;
   pid_t own_id = 0;

   snprintf(path, sizeof(path), "/proc/%d/task/%d/status", pid, tid);
   FILE *status = fopen(path, "re");
   if (!status)
      return 0;

   while (!own_id && getline(&line, &size, status) > 0) {
      if (strncmp(line, "NSpid:\t", strlen("NSpid:\t")) == 0)
         own_id = strtol(strrchr(line, '\t'), NULL, 10);
   }
   free(line);
   fclose(status);
   return own_id;
}

static pid_t
find_thread(pid_t pid, pid_t own_tid)
{
   char path[32];
   pid_t found = 0;

   if (own_id_of(pid, own_tid) == own_tid)
      return own_tid;

   snprintf(path, sizeof(path), "/proc/%d/task", pid);
   DIR *threads = opendir(path);
   if (!threads)
      return 0;

   for (const struct dirent *entry; !found && (entry = readdir(threads));) {
      pid_t tid = strtol(entry->d_name, NULL, 10);

      if (tid && own_id_of(pid, tid) == own_tid)
         found = tid;
   }
   closedir(threads);
   return found;
}

pid_t
sleeping_sampler_init(struct sleeping_sampler *sampler, pid_t pid, pid_t own_tid)
{
   pid_t tid = find_thread(pid, own_tid);
   char path[64];

   snprintf(path, sizeof(path), "/proc/%d/task/%d", pid, tid);
   *sampler = (struct sleeping_sampler){open(path, O_PATH | O_DIRECTORY | O_CLOEXEC), -1, -1};
   if (sampler->folder < 0 ||
       (sampler->syscall = openat(sampler->folder, "syscall", O_RDONLY | O_CLOEXEC)) < 0 ||
       (sampler->schedstat = openat(sampler->folder, "schedstat", O_RDONLY | O_CLOEXEC)) < 0)
      return 0;
   return tid;
}

void
sleeping_sampler_finish(struct sleeping_sampler *sampler)
{
   const int fds[] = {sampler->folder, sampler->syscall, sampler->schedstat};

   for (const int *fd = fds; fd < fds + 3; fd++) {
      if (*fd >= 0)
         close(*fd);
   }
}

/* The file reads "running", "-1 SP PC" or "NUMBER ARGUMENT... SP PC". */
bool
sleeping_sampler_locate(const struct sleeping_sampler *sampler, struct whereabouts *where)
{
   char text[256], *at = text;

   *where = (struct whereabouts){0};
   if (!read_text(sampler->syscall, text, sizeof(text)))
      return false;
   if (text[0] == 'r')
      return true;

   where->system_call = strtol(at, &at, 10);
   for (int i = 0; where->system_call >= 0 && i < 6; i++)
      where->arguments[i] = strtoull(at, &at, 16);
   where->sp = strtoull(at, &at, 16);
   where->pc = strtoull(at, &at, 16);

   /* A thread that is ending has no stack. */
   errno = ESRCH;
   return where->sp != 0;
}

bool
sleeping_sampler_read_schedule(const struct sleeping_sampler *sampler, struct schedule *schedule)
{
   char text[80];

   return read_text(sampler->schedstat, text, sizeof(text)) &&
          sscanf(text, "%" SCNu64 " %" SCNu64 " %" SCNu64, &schedule->cpu_time,
                 &schedule->queue_time, &schedule->num_runs) == 3;
}

bool
sleeping_sampler_has_slept_since(const struct sleeping_sampler *sampler,
                                 const struct schedule *schedule)
{
   struct schedule now;

   return sleeping_sampler_read_schedule(sampler, &now) && now.num_runs == schedule->num_runs;
}
