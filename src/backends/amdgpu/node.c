/* SPDX-License-Identifier: MIT */
#include "backends/amdgpu/node.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* All open files of a node look alike to fstat(), so ours carry a mark: their F_SETSIG signal,
 * which is never sent without O_ASYNC. */
#define OUR_MARK SIGURG

/* drmIoctl() would try for ever. */
#define MAX_ATTEMPTS 3

/* 0 unless it is a character device. */
static dev_t
device_number(int fd)
{
   struct stat status;

   return fstat(fd, &status) == 0 && S_ISCHR(status.st_mode) ? status.st_rdev : 0;
}

static int
open_marked(const struct node_path *path)
{
   int fd = open(path->text, O_RDWR | O_CLOEXEC);

   if (fd >= 0)
      fcntl(fd, F_SETSIG, OUR_MARK);
   return fd;
}

bool
node_open(struct node *node, const struct node_path *path)
{
   node->path = *path;
   node->fd = open_marked(path);
   if (node->fd < 0)
      return false;

   node->number = device_number(node->fd);
   return true;
}

void
node_close(struct node *node)
{
   if (device_number(node->fd) == node->number && fcntl(node->fd, F_GETSIG) == OUR_MARK)
      close(node->fd);
}

/* Any descriptor of the node gives the same answers, so this does not need the mark. */
static int
usable_descriptor(struct node *node)
{
   int fd = node->fd;

   if (device_number(fd) == node->number)
      return fd;

   int reopened = open_marked(&node->path);
   if (reopened < 0 || atomic_compare_exchange_strong(&node->fd, &fd, reopened))
      return reopened;

   /* Another thread was quicker. */
   close(reopened);
   return fd;
}

int
node_ioctl(struct node *node, unsigned long request, void *argument)
{
   int fd = usable_descriptor(node);

   for (unsigned attempt = 0; fd >= 0 && attempt < MAX_ATTEMPTS; attempt++) {
      if (ioctl(fd, request, argument) == 0)
         return 0;
      if (errno != EINTR)
         break;
   }
   return errno;
}
