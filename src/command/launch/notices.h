/* SPDX-License-Identifier: MIT */

/* Tells the user what a finished recording lacks, and why. */
#ifndef COMMAND_LAUNCH_NOTICES_H
#define COMMAND_LAUNCH_NOTICES_H

#include "command/launch/recorder.h"

void report_shortfalls(struct recorder *recorder);

/* Adds to the recording how the program ended, and what it could have been recorded with. */
void write_ending(struct recorder *recorder);

#endif
