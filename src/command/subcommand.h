/* SPDX-License-Identifier: MIT */

/* What the subcommands share. */
#ifndef COMMAND_SUBCOMMAND_H
#define COMMAND_SUBCOMMAND_H

#include <getopt.h>
#include <stdio.h>

#include "command/analysis/range.h"
#include "command/output/file.h"
#include "command/support/fail.h"

struct command {
   const char *name;
   const char *arguments;
   const char *summary;
   const char *details; /* the rest of its --help */
   int (*run)(int argc, char **argv);
};

extern const struct command check_command;
extern const struct command diff_command;
extern const struct command export_command;
extern const struct command list_command;
extern const struct command mark_command;
extern const struct command record_command;
extern const struct command report_command;
extern const struct command run_command;
extern const struct command stat_command;
extern const struct command top_command;

#define HELP_OPTION                                                                                \
   {                                                                                               \
      "help", no_argument, NULL, 'h'                                                               \
   }

/* For the subcommands that give one window's figures. */
enum {
   OPTION_WINDOW = 512,
   OPTION_PROCESS,
   OPTION_FROM,
   OPTION_TO,
};

#define WINDOW_OPTIONS                                                                             \
   {"window", required_argument, NULL, OPTION_WINDOW},                                             \
   {                                                                                               \
      "process", required_argument, NULL, OPTION_PROCESS                                           \
   }

#define WINDOW_HELP                                                                                \
   "  --window N           Give this window's figures, and not the one's with the most frames\n"   \
   "  --process PID|NAME   Give this process's figures\n"

#define RANGE_OPTIONS                                                                              \
   {"from", required_argument, NULL, OPTION_FROM},                                                 \
   {                                                                                               \
      "to", required_argument, NULL, OPTION_TO                                                     \
   }

#define RANGE_HELP                                                                                 \
   "  --from WHEN          Start at a time (12.5s), a frame (f120) or a mark\n"                    \
   "  --to WHEN            End there\n"

#define DEFAULT_RECORDING "glperfmon.db"

/* The one recording that follows the options, or else the default. */
const char *command_recording(const struct command *command, int argc, char **argv);

/* False if the option is not one of WINDOW_OPTIONS or RANGE_OPTIONS. */
bool take_window_option(struct window_choice *choice, int option, char *value);

/* getopt_long(), which deals with HELP_OPTION and with mistakes itself. `letters` starts with
 * ":h", or "+:h" to stop at the first word that is not an option. */
int command_next_option(const struct command *command, int argc, char **argv, const char *letters,
                        const struct option *options);

#endif
