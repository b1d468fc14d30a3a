/* SPDX-License-Identifier: MIT */
#ifndef COMMAND_RECORD_H
#define COMMAND_RECORD_H

#include "command/launch/recorder.h"

/* Runs a prepared recorder as `record` does, and ends as launch_finish() does. */
int record_program(struct recorder *recorder, const char *path);

#endif
