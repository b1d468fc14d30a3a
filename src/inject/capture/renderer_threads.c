/* SPDX-License-Identifier: MIT */
#include "inject/capture/renderer_threads.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "inject/capture/window.h"
#include "util/clock.h"
#include "util/seccomp.h"

#define MAX_THREADS 256

/* A thread names itself some time after it is made, so we look more than once. */
#define NUM_SEARCHES 3

struct thread {
   pid_t id;
   bool is_rasterizer;
   uint64_t time; /* at the last reading */
};

static struct {
   struct thread threads[MAX_THREADS];
   unsigned count;
   unsigned num_searches;
   bool is_hidden;
   struct seccomp_watch seccomp;
   int32_t watched_thread;
} renderer;

void
renderer_threads_forget(void)
{
   renderer.num_searches = 0;
}

static void
consider(int folder, pid_t id)
{
   char path[32], name[32] = "";

   for (unsigned i = 0; i < renderer.count; i++) {
      if (renderer.threads[i].id == id)
         return;
   }

   snprintf(path, sizeof(path), "%d/comm", id);
   int file = openat(folder, path, O_RDONLY | O_CLOEXEC);
   if (file < 0)
      return;

   bool has_name = read(file, name, sizeof(name) - 1) > 0;
   bool is_rasterizer = strncmp(name, "llvmpipe-", strlen("llvmpipe-")) == 0;
   close(file);
   if (has_name && (is_rasterizer || strstr(name, ":gl0\n")) && renderer.count < MAX_THREADS)
      renderer.threads[renderer.count++] = (struct thread){id, is_rasterizer};
}

static void
search(void)
{
   DIR *folder = opendir("/proc/self/task");

   /* The /proc of another PID namespace has other numbers for our threads. */
   renderer.is_hidden = true;
   if (!folder)
      return;

   for (const struct dirent *entry; (entry = readdir(folder));) {
      pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);

      renderer.is_hidden &= id != window_calling_thread();
      if (id > 0)
         consider(dirfd(folder), id);
   }
   closedir(folder);
}

/* This is how the kernel numbers the clock that pthread_getcpuclockid() gives. */
static clockid_t
clock_of_thread(pid_t id)
{
   return (clockid_t)(~(unsigned)id << 3 | 6);
}

static void
read_clocks(struct renderer_times *times)
{
   for (unsigned i = renderer.count; i--;) {
      struct thread *thread = &renderer.threads[i];
      struct timespec clock;

      if (clock_gettime(clock_of_thread(thread->id), &clock) != 0) {
         *thread = renderer.threads[--renderer.count];
         continue;
      }

      uint64_t now = (uint64_t)clock.tv_sec * NS_PER_S + clock.tv_nsec;
      uint64_t time = now - MIN2(thread->time, now);
      thread->time = now;
      if (thread->is_rasterizer) {
         times->num_rasterizers++;
         times->rasterizers += time;
         times->busiest_rasterizer = MAX2(times->busiest_rasterizer, time);
      } else {
         times->driver += time;
      }
   }
}

bool
renderer_threads_read(struct renderer_times *times)
{
   int saved_errno = errno;

   *times = (struct renderer_times){0};
   if (renderer.watched_thread != window_calling_thread())
      seccomp_watch_finish(&renderer.seccomp);
   renderer.watched_thread = window_calling_thread();

   bool is_allowed = !seccomp_watch_is_confined(&renderer.seccomp);
   if (is_allowed && renderer.num_searches < NUM_SEARCHES) {
      renderer.num_searches++;
      search();
   }
   if (is_allowed)
      read_clocks(times);
   errno = saved_errno;
   return is_allowed && !renderer.is_hidden;
}
