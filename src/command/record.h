/* SPDX-License-Identifier: MIT */
#ifndef COMMAND_RECORD_H
#define COMMAND_RECORD_H

#include "command/launch/recorder.h"

#define STACKS_OPTION                                                                              \
   {                                                                                               \
      "stacks", required_argument, NULL, OPTION_STACKS                                             \
   }
#define STACKS_HELP                                                                                \
   "  --stacks WHEN        When to take stacks: late (the default), always or off\n"

/* Runs a prepared recorder as `record` does, and ends as launch_finish() does. */
int record_program(struct recorder *recorder, const char *path);

#endif
