/* SPDX-License-Identifier: MIT */

/* Runs a program and records it: all that `stat` and `record` share. */
#ifndef COMMAND_LAUNCH_RECORDER_H
#define COMMAND_LAUNCH_RECORDER_H

#include "command/launch/launch.h"
#include "command/launch/selection.h"
#include "command/recording/drain.h"
#include "command/subcommand.h"

struct recorder {
   struct request request; /* its times are relative until the program starts */
   char **program;
   struct launch launch;
   struct writer writer;
   struct drain drain;
   uint64_t num_dropped;
};

enum {
   OPTION_DELAY = 256,
   OPTION_DURATION,
   OPTION_FRAME_ON,
   OPTION_PROBES,
   OPTION_STACKS, /* only where the recording is kept */
};

#define RECORDER_LETTERS "+:he:o:"
#define RECORDER_OPTIONS                                                                           \
   {"counters", required_argument, NULL, 'e'}, {"output", required_argument, NULL, 'o'},           \
      {"delay", required_argument, NULL, OPTION_DELAY},                                            \
      {"duration", required_argument, NULL, OPTION_DURATION},                                      \
      {"probes", required_argument, NULL, OPTION_PROBES},                                          \
      {"frame-on", required_argument, NULL, OPTION_FRAME_ON}, HELP_OPTION

#define RECORDER_HELP                                                                              \
   "  -e, --counters LIST  Counters, groups or globs, with commas between; may be repeated.\n"     \
   "                       The default is " DEFAULT_COUNTERS ",\n"                                 \
   "                       and itt in a program that uses it\n"                                    \
   "                       pass:NAME counts NAME in each pass too\n"                               \
   "  --delay SECONDS      Leave out the frames that begin before this time\n"                     \
   "  --duration SECONDS   Record for this long; the program runs on\n"                            \
   "  --probes WHEN        Which frames time passes, programs and draws: rare (the default),\n"    \
   "                       always or off\n"                                                        \
   "  --frame-on CALL      What ends a frame: swap (the default), finish, flush, readpixels,\n"    \
   "                       gremedy or itt\n"

/* What --frame-on calls each enum frame_boundary. */
extern const char *const frame_boundary_names[];

void recorder_init(struct recorder *recorder);

/* Takes one of RECORDER_OPTIONS, other than -o. */
void recorder_take_option(struct recorder *recorder, int option, const char *value);

/* Fails, before anything has changed, unless the rest of the arguments and the counters are good.
 */
void recorder_prepare(struct recorder *recorder, const struct command *command, int argc,
                      char **argv);

/* False if the program cannot start. */
bool recorder_start(struct recorder *recorder);

/* Records to `path`, as writer_open() takes it, until the program ends, and says what went wrong.
 * Leaves the writer open. */
void recorder_run(struct recorder *recorder, const char *path);

#endif
