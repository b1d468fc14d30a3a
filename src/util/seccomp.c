/* SPDX-License-Identifier: MIT */
#include "util/seccomp.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/clock.h"

/* prctl() would be quicker to ask, but Chromium's filter kills for that too. */
#define THREAD_STATUS "/proc/thread-self/status"
#define PROCESS_STATUS "/proc/self/status"
#define STATUS_SIZE 4096

/* Installing a filter takes longer than this, so a thread that asks again so soon has not done it.
 * Another thread may have done it for all, so an answer is only kept for a while. */
#define QUICKEST_INSTALL_NS (10 * NS_PER_US)
#define MAX_ANSWER_AGE_NS NS_PER_MS

static struct proc_file main_thread;
static long num_inherited;
static atomic_bool is_prepared, is_confined;

/* An answer is about the thread, so all its watches share it. */
static _Thread_local uint64_t last_asked, last_read;

static long
read_field(const char *status, const char *label)
{
   const char *line = strstr(status, label);

   return line ? strtol(line + strlen(label), NULL, 10) : 0;
}

/* Before Linux 5.9 there is only a mode, which is 0 without a filter. */
static long
count_filters(const char *status)
{
   return read_field(status, "\nSeccomp_filters:") + read_field(status, "\nSeccomp:");
}

static void
count_inherited(void)
{
   struct proc_file own = {0}, parent = {0};
   char status[STATUS_SIZE], path[64];

   if (!proc_file_open_and_read(&own, PROCESS_STATUS, status, sizeof(status)))
      return;

   num_inherited = count_filters(status);
   snprintf(path, sizeof(path), "/proc/%ld/status", read_field(status, "\nPPid:"));
   if (num_inherited && proc_file_open_and_read(&parent, path, status, sizeof(status)))
      num_inherited = count_filters(status);
   proc_file_finish(&parent);
   proc_file_finish(&own);
}

void
seccomp_prepare(void)
{
   char status[STATUS_SIZE];

   if (!seccomp_is_confined())
      is_prepared = proc_file_open_and_read(&main_thread, PROCESS_STATUS, status, sizeof(status));
}

static bool
judge(const char *status)
{
   if (count_filters(status) > num_inherited)
      is_confined = true;
   return is_confined;
}

/* Opening the thread's file is itself a risk, so first ask the one that is open already. */
static bool
check_thread(struct proc_file *thread)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;
   char status[STATUS_SIZE];

   if (proc_file_is_of_this_process(thread) && proc_file_reread(thread, status, sizeof(status)))
      return judge(status);

   pthread_once(&once, count_inherited);
   if (is_prepared && proc_file_reread(&main_thread, status, sizeof(status)) && judge(status))
      return true;

   proc_file_finish(thread);
   if (proc_file_open_and_read(thread, THREAD_STATUS, status, sizeof(status)))
      return judge(status);
   return errno == EPERM || errno == EACCES;
}

bool
seccomp_is_confined(void)
{
   struct proc_file thread = {0};
   int saved_errno = errno;
   bool answer = is_confined || check_thread(&thread);

   proc_file_finish(&thread);
   errno = saved_errno;
   return answer;
}

bool
seccomp_watch_is_confined(struct seccomp_watch *watch)
{
   if (is_confined)
      return true;

   uint64_t now = clock_now_ns();
   if (now - last_asked >= QUICKEST_INSTALL_NS || now - last_read >= MAX_ANSWER_AGE_NS) {
      if (check_thread(&watch->status))
         return true;
      last_read = now = clock_now_ns();
   }
   last_asked = now;
   return false;
}

void
seccomp_watch_finish(struct seccomp_watch *watch)
{
   proc_file_finish(&watch->status);
   *watch = (struct seccomp_watch){0};
}
