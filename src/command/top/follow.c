/* SPDX-License-Identifier: MIT */
#include "command/top/follow.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/output/terminal.h"
#include "command/recording/marks.h"
#include "command/top/screen.h"
#include "util/clock.h"
#include "util/log.h"

#define MIN_PERIOD_NS (500 * NS_PER_MS)

/* We rest this many times as long as an update took, which keeps us under 2% of a core. */
#define REST_PER_WORK 70

#define SIGNAL_STATUS_BASE 128

static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
static volatile sig_atomic_t caught_signal;
static volatile sig_atomic_t came_from_keyboard;

struct follower {
   struct latest latest;
   pid_t recorder; /* our child, or 0 */
   bool has_recorder_ended, wants_to_quit;
   int wait_status;
   unsigned num_marks_made;
   struct short_text message;
};

static void
catch_signal(int number, siginfo_t *origin, void *unused)
{
   if (number != SIGCHLD) {
      caught_signal = number;
      came_from_keyboard = origin->si_code == SI_KERNEL && number != SIGHUP;
   }
}

/* One that is ignored, as under nohup, stays so. */
static void
catch_signals(void)
{
   const struct sigaction action = {.sa_sigaction = catch_signal, .sa_flags = SA_SIGINFO};

   for (size_t i = 0; i < ARRAY_SIZE(ending_signals); i++) {
      if (signal(ending_signals[i], SIG_IGN) != SIG_IGN)
         sigaction(ending_signals[i], &action, NULL);
   }
   sigaction(SIGCHLD, &action, NULL);
}

static int
end_by_signal(int number)
{
   /* Our core file would take the place of the program's. */
   prctl(PR_SET_DUMPABLE, 0);
   signal(number, SIG_DFL);
   raise(number);
   return SIGNAL_STATUS_BASE + number;
}

static void
make_mark(struct follower *follower)
{
   const struct latest *latest = &follower->latest;
   unsigned number = MAX2(follower->num_marks_made, latest->num_marks) + 1;
   char name[16];

   snprintf(name, sizeof(name), "m%u", number);
   if (latest->is_live &&
       marks_send(latest->path, (int64_t)(clock_now_ns() - latest->origin), name)) {
      follower->num_marks_made = number;
      snprintf(follower->message.text, sizeof(follower->message.text), "marked: use --from %s",
               name);
   } else {
      follower->message = shortened("no mark: nothing is being recorded");
   }
}

static bool
is_over(struct follower *follower)
{
   if (follower->recorder && !follower->has_recorder_ended)
      follower->has_recorder_ended =
         waitpid(follower->recorder, &follower->wait_status, WNOHANG) > 0;
   return caught_signal || follower->wants_to_quit || follower->has_recorder_ended;
}

static void
take_keys_until(struct follower *follower, uint64_t deadline)
{
   for (uint64_t now; (now = clock_now_ns()) < deadline && !is_over(follower);) {
      struct pollfd terminal = {STDIN_FILENO, POLLIN};
      bool was_interrupted = poll(&terminal, 1, (int)((deadline - now) / NS_PER_MS) + 1) < 0;

      if (terminal.revents & (POLLHUP | POLLERR | POLLNVAL))
         caught_signal = SIGHUP;
      if (!terminal.revents && !was_interrupted)
         continue;

      for (int key; (key = screen_read_key());) {
         if (key == 'q' || key == 'Q')
            follower->wants_to_quit = true;
         else if (key == 'm' || key == 'M' || key == ' ')
            make_mark(follower);
      }
      screen_draw(&follower->latest, follower->message.text, follower->recorder);
   }
}

static void
follow(struct follower *follower)
{
   struct latest *latest = &follower->latest;

   catch_signals();
   screen_open();
   while (!is_over(follower)) {
      uint64_t start = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);

      /* Until our recorder has begun, the file is that of an earlier run. */
      if (!follower->recorder || marks_are_taken(latest->path))
         latest_update(latest);
      screen_draw(latest, follower->message.text, follower->recorder);

      uint64_t work = clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - start;
      take_keys_until(follower, clock_now_ns() + MAX2(MIN_PERIOD_NS, REST_PER_WORK * work));
   }
   screen_close();
   latest_finish(latest);
}

int
follow_recording(const char *path, struct window_choice choice)
{
   struct follower follower = {{path, choice}};
   struct reader reader;

   reader_open(&reader, path);
   if (!marks_are_taken(path) && !windows_check_choice(&reader, choice))
      exit(STATUS_BAD_INPUT);
   reader_close(&reader);

   screen_check();
   follow(&follower);
   return caught_signal ? end_by_signal(caught_signal) : 0;
}

static noreturn void
become_recorder(struct recorder *recorder, int argc, char **argv, const char *path, const char *log,
                int ready)
{
   recorder_prepare(recorder, &top_command, argc, argv);
   if (!recorder->request.has_own_counters)
      patterns_add(recorder->request.patterns, GAUGE_COUNTERS);

   int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
   int output = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666);
   if (input < 0 || output < 0)
      fail("cannot write %s: %m", log);
   dup2(input, STDIN_FILENO);
   dup2(output, STDOUT_FILENO);
   dup2(output, STDERR_FILENO);
   if (write(ready, "", 1) != 1)
      exit(STATUS_BAD_INPUT);
   close(ready);
   exit(record_program(recorder, path));
}

/* Returns once the child has left the terminal. False if it has failed before, and said why. */
static bool
start_recorder(struct follower *follower, struct recorder *recorder, int argc, char **argv,
               const char *log)
{
   int ready[2];
   char byte;

   signal(SIGCHLD, SIG_DFL);
   if (pipe2(ready, O_CLOEXEC) != 0 || (follower->recorder = fork()) < 0)
      fail("cannot start a process: %m");
   if (follower->recorder == 0)
      become_recorder(recorder, argc, argv, follower->latest.path, log, ready[1]);

   close(ready[1]);
   bool has_started = read(ready[0], &byte, 1) == 1;
   close(ready[0]);
   return has_started;
}

/* What the recorder had to say is in the log, among the program's own lines. */
static void
repeat_messages(const char *log)
{
   FILE *file = fopen(log, "re");
   char line[2048];

   if (!file)
      return;
   while (fgets(line, sizeof(line), file)) {
      char *message = strstr(line, "glperfmon: ");

      if (message) {
         message[strcspn(message, "\n")] = '\0';
         terminal_print(stderr, "%s", message);
      }
   }
   fclose(file);
   log_line("the program's output is in %s", log);
}

/* Ctrl-C has reached the recorder and the program too, as they are in our process group. */
static void
await_recorder(struct follower *follower)
{
   if (follower->wants_to_quit)
      kill(follower->recorder, SIGTERM);
   while (!follower->has_recorder_ended) {
      if (caught_signal && !came_from_keyboard)
         kill(follower->recorder, caught_signal);
      caught_signal = 0;
      follower->has_recorder_ended =
         waitpid(follower->recorder, &follower->wait_status, 0) > 0 || errno != EINTR;
   }
}

int
follow_program(struct recorder *recorder, int argc, char **argv, const char *path,
               struct window_choice choice)
{
   struct follower follower = {{path, choice}};
   char log[PATH_MAX + 8];

   screen_check();
   if (marks_are_taken(path))
      fail("%s is being recorded already: watch it with `glperfmon top %s`", path, path);
   snprintf(log, sizeof(log), "%s.log", path);

   bool has_started = start_recorder(&follower, recorder, argc, argv, log);
   if (has_started) {
      snprintf(follower.message.text, sizeof(follower.message.text), "output in %.100s", log);
      follow(&follower);
   }
   await_recorder(&follower);
   if (has_started)
      repeat_messages(log);

   int status = follower.wait_status;
   if (!WIFSIGNALED(status))
      return WEXITSTATUS(status);
   return follower.wants_to_quit && WTERMSIG(status) == SIGTERM ? 0
                                                                : end_by_signal(WTERMSIG(status));
}
