/* SPDX-License-Identifier: MIT */

/* Forks beside busy threads. It is C because Python's child allocates, and AddressSanitizer leaves
 * its allocator locked there if another thread held it. */
#include <sys/wait.h>
#include <unistd.h>

/* The status of a child that only runs the fork handlers, or -1. */
__attribute__((visibility("default"))) int fork_and_wait(void);

int
fork_and_wait(void)
{
   pid_t child = fork();
   int status;

   if (child == 0)
      _exit(0);
   return child > 0 && waitpid(child, &status, 0) == child ? status : -1;
}
