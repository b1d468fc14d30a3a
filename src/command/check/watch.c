/* SPDX-License-Identifier: MIT */
#include "command/check/watch.h"

#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/output/terminal.h"
#include "command/subcommand.h"
#include "util/clock.h"

#define PAUSE_US 2000

/* What the child shares with the command. */
struct progress {
   atomic_uint heartbeat;
   unsigned num_faults;
   bool finished;
   bool rejected;
   char text[512]; /* the step, or why the input is rejected */
};

static struct {
   const char *title;
   double limit_s;
   struct progress *progress;
} watch;

void
watch_step(const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   vsnprintf(watch.progress->text, sizeof(watch.progress->text), format, arguments);
   va_end(arguments);
   watch.progress->heartbeat++;
}

PRINTFLIKE(2, 0)
static void
print_line(const char *kind, const char *format, va_list arguments)
{
   char text[1024];

   vsnprintf(text, sizeof(text), format, arguments);
   terminal_line("%s: %s%s", watch.title, kind, text);
   fflush(stdout);
}

void
watch_note(const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   print_line("", format, arguments);
   va_end(arguments);
}

void
watch_fault(const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   print_line("fault: ", format, arguments);
   va_end(arguments);
   watch.progress->num_faults++;
}

void
watch_add_faults(unsigned count)
{
   watch.progress->num_faults += count;
}

void
watch_reject(const char *cause)
{
   watch_step("%s", cause);
   watch.progress->rejected = true;
   _exit(EXIT_SUCCESS);
}

double
watch_limit_s(void)
{
   return watch.limit_s;
}

uint64_t
watch_deadline(void)
{
   return clock_now_ns() + (uint64_t)(watch.limit_s * NS_PER_S);
}

void
watch_pause(void)
{
   usleep(PAUSE_US);
   watch.progress->heartbeat++;
}

/* Returns false, having killed the child, if one of its steps outlasts the limit. */
static bool
await_child(pid_t child, int *status)
{
   uint64_t deadline = watch_deadline();
   unsigned last_heartbeat = 0;

   while (waitpid(child, status, WNOHANG) == 0) {
      unsigned heartbeat = watch.progress->heartbeat;

      if (heartbeat != last_heartbeat) {
         last_heartbeat = heartbeat;
         deadline = watch_deadline();
      } else if (clock_now_ns() > deadline) {
         kill(child, SIGKILL);
         waitpid(child, status, 0);
         return false;
      }
      usleep(PAUSE_US);
   }
   return true;
}

static void
judge_ending(pid_t child)
{
   const struct progress *progress = watch.progress;
   int status = 0;

   if (!await_child(child, &status))
      watch_fault("it hung for %g s while %s", watch.limit_s, progress->text);
   else if (WIFSIGNALED(status))
      watch_fault("it crashed (%s) while %s", strsignal(WTERMSIG(status)), progress->text);
   else if (progress->rejected)
      fail("cannot check %s: %s", watch.title, progress->text);
   else if (!progress->finished || WEXITSTATUS(status) != EXIT_SUCCESS)
      watch_fault("it exited with status %d while %s", WEXITSTATUS(status), progress->text);
}

unsigned
watch_run(const char *title, double limit_s, void (*work)(const void *data), const void *data)
{
   watch.title = title;
   watch.limit_s = limit_s;
   watch.progress = mmap(NULL, sizeof(*watch.progress), PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
   if (watch.progress == MAP_FAILED)
      fail("cannot map shared memory: %m");

   /* With SIGCHLD ignored there would be no status to wait for. */
   signal(SIGCHLD, SIG_DFL);
   finish_output();

   pid_t child = fork();
   if (child < 0)
      fail("cannot start a process: %m");
   if (child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      work(data);
      watch_step("running the destructors at exit");
      watch.progress->finished = true;
      exit(EXIT_SUCCESS);
   }

   judge_ending(child);

   unsigned num_faults = watch.progress->num_faults;
   munmap(watch.progress, sizeof(*watch.progress));
   return num_faults;
}
