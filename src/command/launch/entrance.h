/* SPDX-License-Identifier: MIT */

/* Hands the session's memory to processes in sandboxes: see protocol/entrance.h. */
#ifndef COMMAND_LAUNCH_ENTRANCE_H
#define COMMAND_LAUNCH_ENTRANCE_H

#include <poll.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#define MAX_NETWORKS 32

struct entrance {
   int memory;
   uint64_t name, secret;

   /* An abstract socket belongs to one network namespace. Ours is first, and the others take turns
    * in the remaining places. The descriptor is -1 for one that we may not enter. */
   ino_t networks[MAX_NETWORKS];
   struct pollfd sockets[MAX_NETWORKS];
   unsigned num_networks, num_entered;

   bool has_refused_user;
};

/* Opens the socket, and names both ways in in the environment. */
void entrance_open(struct entrance *entrance, int memory);

/* Opens a socket in the network namespace of this process too. False if it has none. */
bool entrance_extend_to(struct entrance *entrance, pid_t pid);

/* Answers a request that waits at one of the sockets. */
void entrance_answer(struct entrance *entrance, int socket);

#endif
