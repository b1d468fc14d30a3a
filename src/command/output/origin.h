/* SPDX-License-Identifier: MIT */

/* What a recording is of, as every subcommand gives it. */
#ifndef COMMAND_OUTPUT_ORIGIN_H
#define COMMAND_OUTPUT_ORIGIN_H

#include "command/analysis/origin.h"
#include "command/support/json.h"

json_t *json_origin(const struct origin *origin);

#endif
