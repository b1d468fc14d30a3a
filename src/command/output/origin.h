/* SPDX-License-Identifier: MIT */

/* What a recording is of, its windows and how it ended, as every subcommand gives them. */
#ifndef COMMAND_OUTPUT_ORIGIN_H
#define COMMAND_OUTPUT_ORIGIN_H

#include "command/analysis/origin.h"
#include "command/output/terminal.h"
#include "command/support/json.h"

json_t *json_origin(const struct origin *origin);

/* "ended by SIGABRT in frame 400" or "ended with status 3"; "" if it ended well. */
struct short_text describe_ending(const struct origin *origin);

/* "1280x720 in game (pid 42)". */
struct short_text describe_window(const struct window *window);

/* A line for each of the first few windows beside the chosen one, under `heading`. */
void print_other_windows(FILE *out, const char *heading, const struct windows *windows);

/* What to try for a program that ended no frame. */
struct short_text advise_on_no_frames(const struct origin *origin);

/* "frames 120 to 480, from 2.00 s to 8.02 s", of a range that is set. */
struct short_text describe_range(const struct range *range);

#endif
