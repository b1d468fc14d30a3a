/* SPDX-License-Identifier: MIT */
#include "backends/amdgpu/node.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/own_file.h"

/* drmIoctl() would try for ever. */
#define MAX_ATTEMPTS 3

/* 0 unless it is a character device. */
static dev_t
device_number(int fd)
{
   struct stat status;

   return fstat(fd, &status) == 0 && S_ISCHR(status.st_mode) ? status.st_rdev : 0;
}

bool
node_open(struct node *node, const struct node_path *path)
{
   node->path = *path;
   node->fd = own_file_open(path->text);
   if (node->fd < 0)
      return false;

   node->number = device_number(node->fd);
   return true;
}

void
node_close(struct node *node)
{
   if (device_number(node->fd) == node->number && is_own_file(node->fd))
      close(node->fd);
}

/* Any descriptor of the node gives the same answers, so this does not need the mark. */
int
node_descriptor(struct node *node)
{
   int fd = node->fd;

   if (device_number(fd) == node->number)
      return fd;

   int reopened = own_file_open(node->path.text);
   if (reopened < 0 || atomic_compare_exchange_strong(&node->fd, &fd, reopened))
      return reopened;

   /* Another thread was quicker. */
   close(reopened);
   return fd;
}

int
node_ioctl(int fd, unsigned long request, void *argument)
{
   for (unsigned attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      if (ioctl(fd, request, argument) == 0)
         return 0;
      if (errno != EINTR)
         break;
   }
   return errno;
}
