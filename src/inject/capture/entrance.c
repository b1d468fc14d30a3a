/* SPDX-License-Identifier: MIT */
#include "inject/capture/entrance.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/entrance.h"
#include "util/clock.h"
#include "util/log.h"
#include "util/seccomp.h"

/* A command that is stopped or gone must not hold the program for long. */
#define PATIENCE_NS (3 * NS_PER_S)
#define RETRY_MS 5

bool
entrance_find(struct entrance *entrance)
{
   const char *setting = secure_getenv(SESSION_VARIABLE);

   return setting &&
          sscanf(setting, "%llu:%63[^:]:%llx:%llx:%llu", &entrance->inode, entrance->path,
                 &entrance->name, &entrance->secret, &entrance->network) == 5;
}

/* If this works, /proc is the command's, and so numbers us as the command does. */
static int
open_through_proc(const struct entrance *entrance, int32_t *pid)
{
   struct stat status;
   char link[16] = "";

   if (stat(entrance->path, &status) != 0 || status.st_ino != entrance->inode)
      return -1;

   if (readlink("/proc/self", link, sizeof(link) - 1) > 0)
      *pid = (int32_t)strtol(link, NULL, 10);
   return open(entrance->path, O_RDWR | O_CLOEXEC);
}

/* The command takes a moment to notice a new network namespace, and to open a socket there. */
static bool
send_request(const struct entrance *entrance, int socket, uint64_t deadline)
{
   struct sockaddr_un address;
   socklen_t size = entrance_address(entrance->name, &address);
   uint64_t secret = entrance->secret;
   struct stat network;
   bool is_elsewhere =
      stat("/proc/self/ns/net", &network) == 0 && network.st_ino != entrance->network;

   while (connect(socket, (struct sockaddr *)&address, size) != 0 ||
          send(socket, &secret, sizeof(secret), MSG_NOSIGNAL) < 0) {
      if (!(errno == EAGAIN || (errno == ECONNREFUSED && is_elsewhere)) ||
          clock_now_ns() > deadline)
         return false;
      poll(NULL, 0, RETRY_MS);
   }
   return true;
}

static int
receive_answer(int socket, uint64_t deadline, int32_t *pid)
{
   struct entrance_message answer;
   struct sockaddr_un from;
   socklen_t from_size;

   while (!entrance_receive(socket, true, &answer, &from, &from_size)) {
      if (errno != EAGAIN || clock_now_ns() > deadline) {
         log_once("not recording a process: the command does not answer");
         return -1;
      }
      poll(&(struct pollfd){socket, POLLIN}, 1, RETRY_MS);
   }

   /* Once the command is gone, anybody could take its socket's name. */
   if (answer.fd >= 0 && answer.sender.uid != getuid()) {
      close(answer.fd);
      return -1;
   }
   *pid = (int32_t)answer.value;
   return answer.fd;
}

static int
ask_command(const struct entrance *entrance, int32_t *pid)
{
   uint64_t deadline = clock_now_ns() + PATIENCE_NS;
   int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0), memory = -1;

   if (fd < 0)
      return -1;

   /* This option also gives the socket a name, to which the command can answer. */
   if (setsockopt(fd, SOL_SOCKET, SO_PASSCRED, &(int){1}, sizeof(int)) == 0 &&
       send_request(entrance, fd, deadline))
      memory = receive_answer(fd, deadline, pid);
   close(fd);
   return memory;
}

int
entrance_enter(const struct entrance *entrance, int32_t *pid)
{
   int fd = open_through_proc(entrance, pid);

   return fd >= 0 || seccomp_is_confined() ? fd : ask_command(entrance, pid);
}
