/* SPDX-License-Identifier: MIT */
#include "command/launch/entrance.h"

#include <fcntl.h>
#include <linux/nsfs.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/support/fail.h"
#include "protocol/entrance.h"

static int
open_socket(uint64_t name)
{
   struct sockaddr_un address;
   socklen_t size = entrance_address(name, &address);
   int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);

   if (fd >= 0 && (setsockopt(fd, SOL_SOCKET, SO_PASSCRED, &(int){1}, sizeof(int)) != 0 ||
                   bind(fd, (struct sockaddr *)&address, size) != 0)) {
      close(fd);
      return -1;
   }
   return fd;
}

void
entrance_open(struct entrance *entrance, int memory)
{
   struct stat file, network = {0};
   uint64_t random[2];
   char setting[160];

   if (getentropy(random, sizeof(random)) != 0 || fstat(memory, &file) != 0)
      fail("cannot share memory: %m");
   stat("/proc/self/ns/net", &network);

   *entrance = (struct entrance){
      .memory = memory,
      .name = random[0],
      .secret = random[1],
      .networks = {network.st_ino},
      .sockets = {{open_socket(random[0]), POLLIN}},
      .num_networks = 1,
   };
   snprintf(setting, sizeof(setting), "%llu:/proc/%d/fd/%d:%llx:%llx:%llu",
            (unsigned long long)file.st_ino, getpid(), memory, (unsigned long long)entrance->name,
            (unsigned long long)entrance->secret, (unsigned long long)network.st_ino);
   if (setenv(SESSION_VARIABLE, setting, true) != 0)
      fail("cannot set %s: %m", SESSION_VARIABLE);
}

struct visit {
   int fd; /* the namespace, and afterwards the socket */
   uint64_t name;
};

/* Whoever made a user namespace has every right inside it, which includes joining its networks. */
static int
visit_network(void *data)
{
   const struct visit *visit = data;
   int owner = ioctl(visit->fd, NS_GET_USERNS);

   setns(owner, CLONE_NEWUSER);
   close(owner);

   int fd = setns(visit->fd, CLONE_NEWNET) == 0 ? open_socket(visit->name) : -1;
   bool is_open = fd >= 0 && dup3(fd, visit->fd, O_CLOEXEC) >= 0;
   close(fd);
   return !is_open;
}

/* There is no way back out of a user namespace, so a child that shares our descriptors goes in. */
static int
open_socket_in(int network, uint64_t name)
{
   static alignas(16) char stack[1 << 16];
   struct visit visit = {network, name};
   int status;

   pid_t child = clone(visit_network, stack + sizeof(stack), CLONE_FILES | SIGCHLD, &visit);
   if (child > 0 && waitpid(child, &status, 0) == child && status == 0)
      return visit.fd;
   close(visit.fd);
   return -1;
}

bool
entrance_extend_to(struct entrance *entrance, pid_t pid)
{
   struct stat network;
   char path[64];

   snprintf(path, sizeof(path), "/proc/%d/ns/net", pid);
   if (stat(path, &network) != 0)
      return true;
   for (unsigned i = 0; i < entrance->num_networks; i++) {
      if (entrance->networks[i] == network.st_ino)
         return entrance->sockets[i].fd >= 0;
   }

   /* The process may just have ended, and then another in its namespace will serve. */
   int fd = open(path, O_RDONLY | O_CLOEXEC);
   if (fd < 0)
      return true;

   unsigned place = 1 + entrance->num_entered++ % (MAX_NETWORKS - 1);
   if (place < entrance->num_networks)
      close(entrance->sockets[place].fd);
   else
      entrance->num_networks++;
   entrance->networks[place] = network.st_ino;
   entrance->sockets[place] = (struct pollfd){open_socket_in(fd, entrance->name), POLLIN};
   return entrance->sockets[place].fd >= 0;
}

void
entrance_answer(struct entrance *entrance, int socket)
{
   struct entrance_message request;
   struct sockaddr_un asker;
   socklen_t asker_size;

   if (!entrance_receive(socket, false, &request, &asker, &asker_size) ||
       request.value != entrance->secret)
      return;

   bool is_our_user = request.sender.uid == getuid();
   uint64_t pid = request.sender.pid;
   union {
      struct cmsghdr header;
      char room[CMSG_SPACE(sizeof(int))];
   } rights = {.room = {0}};

   rights.header = (struct cmsghdr){
      .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
   memcpy(CMSG_DATA(&rights.header), &entrance->memory, sizeof(int));

   struct msghdr answer = {
      .msg_name = &asker,
      .msg_namelen = asker_size,
      .msg_iov = &(struct iovec){&pid, sizeof(pid)},
      .msg_iovlen = 1,
      .msg_control = &rights,
      .msg_controllen = is_our_user ? sizeof(rights) : 0,
   };
   sendmsg(socket, &answer, MSG_NOSIGNAL);
   entrance->has_refused_user |= !is_our_user;
}
