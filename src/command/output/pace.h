/* SPDX-License-Identifier: MIT */
#ifndef COMMAND_OUTPUT_PACE_H
#define COMMAND_OUTPUT_PACE_H

#include "command/analysis/frame_times.h"
#include "command/support/json.h"

/* An object with `hitch_share`, `idle` and `phases`. */
json_t *json_pace(const struct frame_times *times);

#endif
