/* SPDX-License-Identifier: MIT */

/* Checks the descriptors and threads that a backend leaves in its host. */
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/check/contract.h"
#include "command/check/watch.h"
#include "command/subcommand.h"
#include "util/clock.h"

#define DESCRIPTORS "/proc/self/fd"
#define THREADS "/proc/self/task"

static bool
contains(const struct numbers *numbers, int number)
{
   array_foreach (item, &numbers->list) {
      if (*item == number)
         return true;
   }
   return false;
}

static struct numbers
list_new(const char *path, const struct numbers *old)
{
   struct numbers numbers = {0};
   DIR *folder = opendir(path);

   if (!folder)
      watch_reject("it takes /proc and a free descriptor to look for leaks");

   for (const struct dirent *file; (file = readdir(folder));) {
      int number = (int)strtol(file->d_name, NULL, 10);
      bool is_our_own = strcmp(path, DESCRIPTORS) == 0 && number == dirfd(folder);

      if (file->d_name[0] != '.' && !is_our_own && !contains(old, number))
         must_succeed(array_push(&numbers.list, number));
   }
   closedir(folder);
   return numbers;
}

static struct resources
gained_since(const struct resources *before)
{
   return (struct resources){
      .descriptors = list_new(DESCRIPTORS, &before->descriptors),
      .threads = list_new(THREADS, &before->threads),
   };
}

struct resources
resources_take_stock(void)
{
   return gained_since(&(struct resources){0});
}

void
resources_finish(struct resources *resources)
{
   free(resources->descriptors.list.items);
   free(resources->threads.list.items);
}

static void
blame_descriptor(int fd, const char *fault)
{
   char link[64], target[PATH_MAX] = "";

   snprintf(link, sizeof(link), DESCRIPTORS "/%d", fd);
   if (readlink(link, target, sizeof(target) - 1) > 0)
      watch_fault("its descriptor for %s %s", target, fault);
}

void
check_close_on_exec(const struct resources *before)
{
   struct resources gained = gained_since(before);

   array_foreach (fd, &gained.descriptors.list) {
      if (!(fcntl(*fd, F_GETFD) & FD_CLOEXEC))
         blame_descriptor(*fd, "is not close-on-exec");
   }
   resources_finish(&gained);
}

static bool
has_gained_threads(const struct resources *before)
{
   struct numbers threads = list_new(THREADS, &before->threads);

   free(threads.list.items);
   return threads.list.count > 0;
}

void
check_leaks(const struct resources *before)
{
   /* A sampler may outlive its last query for a moment. */
   watch_step("ending its threads");
   for (uint64_t end = watch_deadline(); has_gained_threads(before) && clock_now_ns() < end;)
      watch_pause();

   struct resources gained = gained_since(before);
   array_foreach (fd, &gained.descriptors.list)
      blame_descriptor(*fd, "is leaked");
   if (gained.threads.list.count) {
      watch_fault("it leaks threads: %u still ran %g s after its screen was destroyed",
                  gained.threads.list.count, watch_limit_s());
   }
   resources_finish(&gained);
}
