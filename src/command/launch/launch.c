/* SPDX-License-Identifier: MIT */
#include "command/launch/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/launch/environment.h"
#include "command/subcommand.h"
#include "util/clock.h"
#include "util/log.h"

/* How often we look at the program's processes: at first, soon, later, and after its end. A look
 * holds up a process that is loading libraries, so the first periods double. */
#define MIN_SURVEY_PERIOD_NS (4 * NS_PER_MS)
#define EARLY_SURVEY_PERIOD_NS (25 * NS_PER_MS)
#define MAX_SURVEY_PERIOD_NS (500 * NS_PER_MS)
#define STRAGGLER_SURVEY_PERIOD_NS (100 * NS_PER_MS)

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

static void
hold_until_death(pthread_mutex_t *mutex)
{
   pthread_mutexattr_t attributes;

   pthread_mutexattr_init(&attributes);
   pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
   pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
   if (pthread_mutex_init(mutex, &attributes) == 0)
      pthread_mutex_lock(mutex);
   pthread_mutexattr_destroy(&attributes);
}

void
launch_prepare(struct launch *launch, uint32_t num_chunks)
{
   num_chunks = fit_under_file_limit(num_chunks);

   size_t size = session_size(num_chunks);
   int fd = memfd_create("glperfmon", MFD_CLOEXEC | MFD_ALLOW_SEALING);

   if (fd < 0 || ftruncate(fd, (off_t)size) != 0 ||
       fcntl(fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0)
      fail("cannot make shared memory: %m");

   *launch =
      (struct launch){.session = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0)};
   if (launch->session == MAP_FAILED)
      fail("cannot map shared memory: %m");
   launch->num_chunks = num_chunks;
   hold_until_death(&launch->session->command_life.mutex);
   entrance_open(&launch->entrance, fd);
   environment_name_libraries();
}

bool
launch_start(struct launch *launch, char **argv)
{
   static const int numbers[] = {SIGCHLD, SIGABRT, SIGHUP,  SIGINT,  SIGQUIT,
                                 SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGWINCH};
   struct sigaction inherited_action;
   sigset_t awaited, inherited_mask;
   int report[2], error = 0;

   sigemptyset(&awaited);
   for (size_t i = 0; i < ARRAY_SIZE(numbers); i++)
      sigaddset(&awaited, numbers[i]);
   for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
      sigaddset(&awaited, number);
   sigprocmask(SIG_BLOCK, &awaited, &inherited_mask);

   /* With SIGCHLD ignored there would be no status to wait for. */
   sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &inherited_action);

   launch->program = argv[0];
   descendants_init(&launch->descendants);
   launch->start_time = clock_now_ns();
   launch->next_survey = launch->start_time + MIN_SURVEY_PERIOD_NS;
   launch->signals = signalfd(-1, &awaited, SFD_CLOEXEC | SFD_NONBLOCK);
   if (launch->signals < 0 || pipe2(report, O_CLOEXEC) != 0 || (launch->pid = fork()) < 0)
      fail("cannot start a process: %m");
   if (launch->pid == 0) {
      sigaction(SIGCHLD, &inherited_action, NULL);
      sigprocmask(SIG_SETMASK, &inherited_mask, NULL);
      execvp(argv[0], argv);
      error = errno;
      _exit(write(report[1], &error, sizeof(error)) < 0 ? STATUS_CANNOT_RUN : 0);
   }

   close(report[1]);
   group_watcher_start(&launch->group_watcher, argv);
   descendants_exclude(&launch->descendants, launch->group_watcher.pid);

   bool started = TEMP_FAILURE_RETRY(read(report[0], &error, sizeof(error))) <= 0;
   close(report[0]);
   if (!started) {
      waitpid(launch->pid, NULL, 0);
      log_line("cannot run %s: %s", argv[0], strerror(error));
      launch->status = error == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN;
   }
   return started;
}

/* The process has its own copy of a signal that went to a group that it is in. */
static void
pass_on(pid_t pid, const struct signalfd_siginfo *signal, bool went_to_group)
{
   if ((pid_t)signal->ssi_pid != pid && !(went_to_group && getpgid(pid) == getpgrp()))
      kill(pid, (int)signal->ssi_signo);
}

static void
take_signal(struct launch *launch, const struct signalfd_siginfo *signal)
{
   int number = (int)signal->ssi_signo;
   bool went_to_group =
      group_watcher_also_got(&launch->group_watcher, number, (pid_t)signal->ssi_pid);

   if (number == SIGINT || number == SIGTERM || number == SIGHUP || number == SIGQUIT) {
      launch->is_interrupted = true;
      launch->late_signal = launch->has_ended ? number : 0;
   }
   if (!launch->has_ended) {
      pass_on(launch->pid, signal, went_to_group);
      return;
   }
   descendants_foreach (process, &launch->descendants) {
      if (process->is_recorded)
         pass_on(process->pid, signal, went_to_group);
   }
}

static void
reap_children(struct launch *launch)
{
   int status;

   for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
      const struct process *process = descendants_find(&launch->descendants, pid);
      int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;

      if (pid == launch->pid && !launch->has_ended) {
         launch->signal = number;
         launch->status = number ? STATUS_SIGNAL_BASE + number : WEXITSTATUS(status);
         launch->has_ended = true;
      } else if (pid == launch->group_watcher.pid) {
         launch->group_watcher.pid = -1;
      } else if (process && process->is_recorded && number && !launch->is_interrupted) {
         log_line("%s (process %d) was ended by a signal: %s", process->name, pid,
                  strsignal(number));
      }
      if (launch->has_ended)
         launch->next_survey = 0;
   }
}

static bool
has_children(const struct launch *launch)
{
   descendants_foreach (process, &launch->descendants)
      return true;
   return false;
}

static void
survey(struct launch *launch, uint64_t now)
{
   uint64_t age = MAX2(now - launch->start_time, MIN_SURVEY_PERIOD_NS);
   uint64_t period = MAX2(age / 4, MIN2(age, EARLY_SURVEY_PERIOD_NS));

   descendants_update(&launch->descendants);

   /* A process that forks and ends while we list them hides its child from that one list. */
   if (launch->has_ended && !has_children(launch))
      descendants_update(&launch->descendants);

   descendants_foreach (process, &launch->descendants) {
      bool has_socket = entrance_extend_to(&launch->entrance, process->pid);

      explanation_look_at(&launch->explanation, process, has_socket);
   }
   launch->is_over =
      launch->has_ended &&
      (now >= launch->follow_until ||
       !stragglers_should_wait(&launch->stragglers, &launch->descendants, launch->is_interrupted));
   launch->next_survey =
      now + MIN2(period, launch->has_ended ? STRAGGLER_SURVEY_PERIOD_NS : MAX_SURVEY_PERIOD_NS);
}

static void
handle_events(struct launch *launch, uint64_t patience)
{
   struct pollfd sources[1 + MAX_NETWORKS] = {{launch->signals, POLLIN}};
   unsigned num_sockets = launch->entrance.num_networks;
   struct timespec timeout = {(time_t)(patience / NS_PER_S), (long)(patience % NS_PER_S)};
   struct signalfd_siginfo signal;

   memcpy(sources + 1, launch->entrance.sockets, num_sockets * sizeof(*sources));
   if (ppoll(sources, 1 + num_sockets, &timeout, NULL) <= 0)
      return;

   for (unsigned i = 1; i <= num_sockets; i++) {
      if (sources[i].revents)
         entrance_answer(&launch->entrance, sources[i].fd);
   }
   while (read(launch->signals, &signal, sizeof(signal)) == sizeof(signal)) {
      if (signal.ssi_signo == SIGCHLD)
         reap_children(launch);
      else
         take_signal(launch, &signal);
   }
}

bool
launch_wait(struct launch *launch, const struct timespec *timeout)
{
   uint64_t now = clock_now_ns();
   uint64_t deadline = timeout ? now + timeout->tv_sec * NS_PER_S + timeout->tv_nsec : UINT64_MAX;

   while (!launch->is_over) {
      uint64_t wake = MIN2(deadline, launch->next_survey);

      handle_events(launch, wake > now ? wake - now : 0);
      now = clock_now_ns();
      if (now >= launch->next_survey)
         survey(launch, now);
      if (now >= deadline)
         break;
   }
   return launch->is_over;
}

void
launch_note_recorded(struct launch *launch, pid_t pid)
{
   if (!descendants_find(&launch->descendants, pid))
      descendants_update(&launch->descendants);

   struct process *process = descendants_find(&launch->descendants, pid);
   if (process)
      process->is_recorded = true;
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

static struct explanation
explain(const struct launch *launch)
{
   return launch->entrance.has_refused_user ? (struct explanation){REASON_OTHER_USER}
                                            : launch->explanation;
}

bool
launch_reached_gl(const struct launch *launch)
{
   struct explanation explanation = explain(launch);

   if (launch->session->num_contexts)
      return true;

   /* What `run` leaves running has the extension, whenever it starts GL. */
   if (launch->num_chunks || !has_children(launch))
      explanation_print(&explanation, "nothing was counted", launch->program);
   return false;
}

int
launch_finish(struct launch *launch, bool is_written)
{
   struct explanation explanation = explain(launch);

   if (launch->session->num_contexts && explanation.reason >= REASON_OUT_OF_REACH)
      explanation_print(&explanation, "not everything was counted", launch->program);

   group_watcher_stop(&launch->group_watcher);
   descendants_finish(&launch->descendants);
   if (launch->signal || launch->late_signal)
      die_of(launch->signal ? launch->signal : launch->late_signal);
   return launch->status || is_written ? launch->status : STATUS_BAD_INPUT;
}
