/* SPDX-License-Identifier: MIT */

/* The running processes that descend from the command, found through /proc. The command adopts
 * orphans, so a process stays among them when its parent ends. */
#ifndef COMMAND_LAUNCH_DESCENDANTS_H
#define COMMAND_LAUNCH_DESCENDANTS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

#include "util/hash.h"

/* What a process has mapped. */
enum {
   LIBRARY_ANY = 1 << 0, /* unset if we may not look */
   LIBRARY_GL = 1 << 1,
   LIBRARY_GLVND = 1 << 2,
   LIBRARY_OSMESA = 1 << 3,
   LIBRARY_VULKAN = 1 << 4,
   LIBRARY_AUDIT = 1 << 5,
   LIBRARY_LAYER = 1 << 6,
};

struct process {
   pid_t pid, parent; /* as the command sees them */
   char name[16];
   uint64_t cpu_time; /* in ns */
   bool is_descendant, has_exited, is_listed;

   /* These are the callers'. */
   bool is_recorded;
   unsigned num_looks, libraries;
   uint64_t noted_cpu_time;

   UT_hash_handle hh;
};

/* Every process that is known, so that each unrelated one is read only once. */
struct descendants {
   struct process *all;
};

#define descendants_foreach(process, descendants)                                                  \
   for (struct process * (process) = (descendants)->all; (process);                                \
        (process) = (process)->hh.next)                                                            \
      if ((process)->is_descendant && !(process)->has_exited)

/* No process that exists by now will count, not even a child that we inherited from a shell. */
void descendants_init(struct descendants *descendants);
void descendants_finish(struct descendants *descendants);

/* Leaves out a child of our own. */
void descendants_exclude(struct descendants *descendants, pid_t pid);

void descendants_update(struct descendants *descendants);

/* NULL if it is not a descendant that we know of. */
struct process *descendants_find(const struct descendants *descendants, pid_t pid);

/* Opens /proc/PID/`name`, or gives NULL. */
FILE *process_open(const struct process *process, const char *name);

/* Renews its name, parent, CPU time and `has_exited`. */
void process_read_state(struct process *process);

unsigned process_read_libraries(const struct process *process);

#endif
