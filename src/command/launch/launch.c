/* SPDX-License-Identifier: MIT */
#include "command/launch/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/launch/environment.h"
#include "command/subcommand.h"
#include "util/log.h"

enum {
   STATUS_CANNOT_RUN = 126,
   STATUS_NOT_FOUND = 127,
   STATUS_SIGNAL_BASE = 128,
};

/* The limit on the size of a file holds for shared memory too. */
static uint32_t
fit_under_file_limit(uint32_t num_chunks)
{
   struct rlimit limit = {RLIM_INFINITY};

   getrlimit(RLIMIT_FSIZE, &limit);
   while (num_chunks > 1 && session_size(num_chunks) > limit.rlim_cur)
      num_chunks--;
   if (session_size(num_chunks) > limit.rlim_cur)
      fail("the limit on file size is below the %zu bytes of shared memory that it takes",
           session_size(num_chunks));
   return num_chunks;
}

void
launch_prepare(struct launch *launch, uint32_t num_chunks)
{
   num_chunks = fit_under_file_limit(num_chunks);

   size_t size = session_size(num_chunks);
   int fd = memfd_create("glperfmon", MFD_CLOEXEC | MFD_ALLOW_SEALING);
   struct stat status;
   char setting[96];

   if (fd < 0 || ftruncate(fd, (off_t)size) != 0 || fstat(fd, &status) != 0 ||
       fcntl(fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0)
      fail("cannot make shared memory: %m");

   *launch =
      (struct launch){.session = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0)};
   if (launch->session == MAP_FAILED)
      fail("cannot map shared memory: %m");
   launch->num_chunks = num_chunks;
   launch->session->command = getpid();

   snprintf(setting, sizeof(setting), "%llu:/proc/%d/fd/%d", (unsigned long long)status.st_ino,
            getpid(), fd);
   if (setenv(SESSION_VARIABLE, setting, true) != 0)
      fail("cannot set %s: %m", SESSION_VARIABLE);
   environment_name_libraries();
}

bool
launch_start(struct launch *launch, char **argv)
{
   static const int awaited[] = {SIGCHLD, SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                 SIGUSR1, SIGUSR2, SIGALRM, SIGWINCH};
   struct sigaction inherited_action;
   sigset_t inherited_mask;
   int report[2], error = 0;

   sigemptyset(&launch->awaited);
   for (size_t i = 0; i < ARRAY_SIZE(awaited); i++)
      sigaddset(&launch->awaited, awaited[i]);
   for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
      sigaddset(&launch->awaited, number);
   sigprocmask(SIG_BLOCK, &launch->awaited, &inherited_mask);

   /* With SIGCHLD ignored there would be no status to wait for. */
   sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &inherited_action);

   launch->program = argv[0];
   if (pipe2(report, O_CLOEXEC) != 0 || (launch->pid = fork()) < 0)
      fail("cannot start a process: %m");
   if (launch->pid == 0) {
      sigaction(SIGCHLD, &inherited_action, NULL);
      sigprocmask(SIG_SETMASK, &inherited_mask, NULL);
      execvp(argv[0], argv);
      error = errno;
      _exit(write(report[1], &error, sizeof(error)) < 0 ? STATUS_CANNOT_RUN : 0);
   }

   close(report[1]);
   bool started = TEMP_FAILURE_RETRY(read(report[0], &error, sizeof(error))) <= 0;
   close(report[0]);
   if (!started) {
      waitpid(launch->pid, NULL, 0);
      log_line("cannot run %s: %s", argv[0], strerror(error));
      launch->status = error == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN;
   }
   return started;
}

/* The terminal signals the whole foreground group, so the program has had its own. A hang-up is
 * the exception: it goes to the session's leader alone. */
static bool
should_pass_on(const struct launch *launch, const siginfo_t *signal)
{
   if (signal->si_code == SI_KERNEL)
      return signal->si_signo == SIGALRM || (signal->si_signo == SIGHUP && getsid(0) == getpid());
   return signal->si_pid != launch->pid;
}

bool
launch_wait(struct launch *launch, const struct timespec *timeout)
{
   siginfo_t signal;
   int status;

   while (!launch->has_ended && sigtimedwait(&launch->awaited, &signal, timeout) > 0) {
      if (signal.si_signo != SIGCHLD) {
         if (should_pass_on(launch, &signal))
            kill(launch->pid, signal.si_signo);
      } else if (waitpid(launch->pid, &status, WNOHANG) == launch->pid) {
         launch->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
         launch->status =
            launch->signal ? STATUS_SIGNAL_BASE + launch->signal : WEXITSTATUS(status);
         launch->has_ended = true;
      }
   }
   return launch->has_ended;
}

/* A shell tells a signal from an exit status: only the signal ends a loop, or prints "Aborted". */
static void
die_of(int number)
{
   sigset_t only;

   /* Our core file would take the place of the program's. */
   prctl(PR_SET_DUMPABLE, 0);
   signal(number, SIG_DFL);
   sigemptyset(&only);
   sigaddset(&only, number);
   raise(number);
   sigprocmask(SIG_UNBLOCK, &only, NULL);
}

int
launch_finish(struct launch *launch, bool is_written)
{
   if (launch->signal)
      die_of(launch->signal);
   return launch->status || is_written ? launch->status : STATUS_BAD_INPUT;
}

bool
launch_reached_gl(const struct launch *launch)
{
   if (launch->session->num_contexts)
      return true;

   log_line("nothing was counted: %s made no GL context current through libglvnd (out of reach: "
            "OSMesa, a libGL without glvnd, setuid or sandboxed programs, 32-bit ones without our "
            "32-bit build, any that drop LD_AUDIT, and any that start GL after it has ended)",
            launch->program);
   return false;
}
