/* SPDX-License-Identifier: MIT */
#include "command/recording/marks.h"

#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "util/clock.h"

/* The address is abstract, so it leaves nothing behind when the recorder is killed. */
static int
open_socket(const char *path, bool is_recorder)
{
   struct sockaddr_un address = {AF_UNIX};
   struct stat file;

   if (stat(path, &file) != 0)
      return -1;
   snprintf(address.sun_path + 1, sizeof(address.sun_path) - 1, "glperfmon-marks-%llx-%llx",
            (unsigned long long)file.st_dev, (unsigned long long)file.st_ino);

   int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
   if (fd < 0)
      return -1;
   if (setsockopt(fd, SOL_SOCKET, SO_PASSCRED, &(int){is_recorder}, sizeof(int)) == 0 &&
       (is_recorder ? bind(fd, (struct sockaddr *)&address, sizeof(address))
                    : connect(fd, (struct sockaddr *)&address, sizeof(address))) == 0)
      return fd;
   close(fd);
   return -1;
}

int
marks_listen(const char *path)
{
   return open_socket(path, true);
}

bool
marks_receive(int socket, struct mark_message *mark)
{
   union {
      struct cmsghdr header;
      char room[CMSG_SPACE(sizeof(struct ucred))];
   } control;
   struct msghdr message = {
      .msg_iov = &(struct iovec){mark, sizeof(*mark)},
      .msg_iovlen = 1,
      .msg_control = &control,
      .msg_controllen = sizeof(control),
   };
   struct ucred sender;

   if (socket < 0 || recvmsg(socket, &message, 0) != sizeof(*mark) || !CMSG_FIRSTHDR(&message))
      return false;

   /* Every user can reach an abstract address. */
   memcpy(&sender, CMSG_DATA(&control.header), sizeof(sender));
   mark->name[MAX_MARK_LENGTH] = '\0';
   return sender.uid == getuid() || sender.uid == 0;
}

bool
marks_are_taken(const char *path)
{
   int fd = open_socket(path, false);

   if (fd >= 0)
      close(fd);
   return fd >= 0;
}

int64_t
marks_now(const struct reader *reader)
{
   uint64_t origin =
      reader_integer(reader, "SELECT value FROM recording WHERE key = 'monotonic_origin'");

   return (int64_t)(clock_now_ns() - origin);
}

bool
marks_send(const char *path, int64_t time, const char *name)
{
   struct mark_message mark;
   int fd = open_socket(path, false);

   if (fd < 0)
      return false;
   memset(&mark, 0, sizeof(mark));
   mark.time = time;
   snprintf(mark.name, sizeof(mark.name), "%s", name);

   bool is_sent = send(fd, &mark, sizeof(mark), MSG_NOSIGNAL) == sizeof(mark);
   close(fd);
   return is_sent;
}
