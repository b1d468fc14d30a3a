/* SPDX-License-Identifier: MIT */

/* How a process gets the session's memory.
 *
 * It opens the command's descriptor through /proc if it can, which waits for nobody. From a sandbox
 * it cannot, so it sends a secret to an abstract socket of the command's, and is sent the
 * descriptor. Both ways are private to the user, need no inherited descriptor, and leave no file.
 */
#ifndef PROTOCOL_ENTRANCE_H
#define PROTOCOL_ENTRANCE_H

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

/* "INODE:PATH:NAME:SECRET:NETWORK". The inode tells our file from whatever the path means once the
 * command is gone. NAME numbers the socket, and NETWORK is the command's network namespace. */
#define SESSION_VARIABLE "GLPERFMON_SESSION"

/* One datagram. A request has the secret, and its answer the asker's pid as the command sees it. */
struct entrance_message {
   uint64_t value;
   struct ucred sender; /* on receipt, from the kernel */
   int fd;              /* or -1 */
};

static inline socklen_t
entrance_address(uint64_t name, struct sockaddr_un *address)
{
   *address = (struct sockaddr_un){AF_UNIX};

   int length = sprintf(address->sun_path + 1, "glperfmon-%llx", (unsigned long long)name);
   return sizeof(address->sun_family) + 1 + length;
}

/* Without `wants_fd` there is room for the sender alone, so the kernel passes no descriptor. */
static inline bool
entrance_receive(int socket, bool wants_fd, struct entrance_message *message,
                 struct sockaddr_un *from, socklen_t *from_size)
{
   alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct ucred)) + CMSG_SPACE(sizeof(int))];
   struct msghdr header = {
      .msg_name = from,
      .msg_namelen = sizeof(*from),
      .msg_iov = &(struct iovec){&message->value, sizeof(message->value)},
      .msg_iovlen = 1,
      .msg_control = control,
      .msg_controllen = wants_fd ? sizeof(control) : CMSG_SPACE(sizeof(struct ucred)),
   };

   *message = (struct entrance_message){.sender.uid = (uid_t)-1, .fd = -1};
   if (recvmsg(socket, &header, MSG_CMSG_CLOEXEC | MSG_DONTWAIT) < 0)
      return false;

   for (struct cmsghdr *part = CMSG_FIRSTHDR(&header); part; part = CMSG_NXTHDR(&header, part)) {
      if (part->cmsg_type == SCM_CREDENTIALS)
         memcpy(&message->sender, CMSG_DATA(part), sizeof(message->sender));
      else if (part->cmsg_type == SCM_RIGHTS)
         memcpy(&message->fd, CMSG_DATA(part), sizeof(message->fd));
   }
   *from_size = header.msg_namelen;
   return true;
}

#endif
