/* SPDX-License-Identifier: MIT */

/* Matches the passes, programs, functions and spans of the runs by name. */
#ifndef COMMAND_ANALYSIS_SECTIONS_H
#define COMMAND_ANALYSIS_SECTIONS_H

#include "command/analysis/comparison.h"

void sections_init(struct comparison *comparison);
void sections_finish(struct comparison *comparison);

#endif
