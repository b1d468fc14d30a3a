/* SPDX-License-Identifier: MIT */

/* What the subcommands share. */
#ifndef TOOL_COMMAND_H
#define TOOL_COMMAND_H

#include <getopt.h>
#include <stdbool.h>
#include <stdnoreturn.h>

#include "util/macros.h"

enum {
   STATUS_FAULT_FOUND = 1,
   STATUS_BAD_INPUT = 2,
};

struct command {
   const char *name;
   const char *arguments;
   const char *summary;
   const char *details; /* the rest of its --help */
   int (*run)(int argc, char **argv);
};

extern const struct command check_command;
extern const struct command list_command;
extern const struct command run_command;

/* Prints one line and exits with STATUS_BAD_INPUT. */
noreturn void fail(const char *format, ...) PRINTFLIKE(1, 2);

/* Returns its argument, or fails if that is NULL. */
void *must_allocate(void *memory);

/* For a call that fails only when memory runs out. */
static inline void
must_succeed(bool succeeded)
{
   if (!succeeded)
      fail("out of memory");
}

#define HELP_OPTION                                                                                \
   {                                                                                               \
      "help", no_argument, NULL, 'h'                                                               \
   }

/* getopt_long(), which deals with HELP_OPTION and with mistakes itself. `letters` starts with
 * ":h", or "+:h" to stop at the first word that is not an option. */
int command_next_option(const struct command *command, int argc, char **argv, const char *letters,
                        const struct option *options);

/* Fails if anything written to standard output was lost. */
void finish_output(void);

#endif
