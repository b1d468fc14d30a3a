/* SPDX-License-Identifier: MIT */
#include "command/launch/group_signals.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdnoreturn.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/clock.h"

#define WATCHER_NAME "signal-watcher"

/* timeout(1) and systemd signal us first, and the others a moment later. */
#define SENDER_PATIENCE_NS (20 * NS_PER_MS)
#define ANSWER_PATIENCE_MS 1000

struct question {
   int number;
   pid_t sender;
};

/* Under our name it would get what pkill sends us, which would then look like a group's signal. */
static void
take_own_name(char **argv)
{
   while (argv[1])
      argv++;

   size_t size = argv[0] + strlen(argv[0]) - program_invocation_name;
   strncpy(program_invocation_name, WATCHER_NAME, size);
   prctl(PR_SET_NAME, WATCHER_NAME);
}

static bool
take_signal(const struct question *question, long patience)
{
   siginfo_t signal;
   sigset_t only;

   sigemptyset(&only);
   sigaddset(&only, question->number);
   return sigtimedwait(&only, &signal, &(struct timespec){0, patience}) > 0 &&
          signal.si_pid == question->sender;
}

/* Ends when the command does, however that ends. */
static noreturn void
watch(int socket)
{
   struct question question;

   dup2(socket, STDIN_FILENO);
   closefrom(STDIN_FILENO + 1);
   while (read(STDIN_FILENO, &question, sizeof(question)) == sizeof(question)) {
      bool answer = take_signal(&question, SENDER_PATIENCE_NS);

      send(STDIN_FILENO, &answer, sizeof(answer), MSG_NOSIGNAL);
   }
   _exit(0);
}

void
group_watcher_start(struct group_watcher *watcher, char **argv)
{
   int ends[2];

   *watcher = (struct group_watcher){-1, -1};
   if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
      return;

   *watcher = (struct group_watcher){fork(), ends[0]};
   if (watcher->pid == 0) {
      take_own_name(argv);
      watch(ends[1]);
   }
   close(ends[1]);
}

void
group_watcher_stop(struct group_watcher *watcher)
{
   if (watcher->pid > 0) {
      kill(watcher->pid, SIGKILL);
      waitpid(watcher->pid, NULL, 0);
      close(watcher->socket);
   }
}

bool
group_watcher_also_got(const struct group_watcher *watcher, int number, pid_t sender)
{
   struct question question = {number, sender};
   bool answer;

   /* An answer that came too late belongs to an earlier question. */
   while (recv(watcher->socket, &answer, sizeof(answer), MSG_DONTWAIT) > 0)
      continue;
   if (send(watcher->socket, &question, sizeof(question), MSG_NOSIGNAL | MSG_DONTWAIT) < 0 ||
       poll(&(struct pollfd){watcher->socket, POLLIN}, 1, ANSWER_PATIENCE_MS) != 1 ||
       read(watcher->socket, &answer, sizeof(answer)) <= 0 || !answer)
      return false;

   /* If we were signalled both alone and with the group, the two are one, as pending ones are. */
   if (number < SIGRTMIN)
      take_signal(&question, 0);
   return true;
}
