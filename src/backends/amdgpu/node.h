/* SPDX-License-Identifier: MIT */

/* A private descriptor of a render node. libdrm_amdgpu is no use here: it has one handle for each
 * GPU in a process, and that is the GL driver's. */
#ifndef AMDGPU_NODE_H
#define AMDGPU_NODE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <sys/types.h>

struct node_path {
   char text[64];
};

struct node {
   struct node_path path;
   dev_t number;
   atomic_int fd;
};

/* Sets errno on failure. */
bool node_open(struct node *node, const struct node_path *path);
void node_close(struct node *node);

/* A descriptor to use at once, or -1. Any thread may ask, even after the program has closed ours
 * and reused the number. */
int node_descriptor(struct node *node);

/* Returns 0 or an errno. */
int node_ioctl(int fd, unsigned long request, void *argument);

#endif
