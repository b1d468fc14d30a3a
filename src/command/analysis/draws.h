/* SPDX-License-Identifier: MIT */

/* The costliest of the draws that probe frames timed singly. A draw is known from
 * one frame to the next by its pass, its program and its place among the draws that have both. */
#ifndef COMMAND_ANALYSIS_DRAWS_H
#define COMMAND_ANALYSIS_DRAWS_H

#include "command/recording/reader.h"
#include "protocol/pass_figures.h"
#include "util/array.h"

/* As it was in the frame in which it took its median time. */
struct draw {
   char *pass, *program;
   int64_t frame;
   int64_t index; /* among its context's draws and dispatches in that frame, from 0 */
   int64_t num_samples;
   double figures[PASS_FIGURE_COUNT];
};

struct draws {
   ARRAY(struct draw) costliest;
   int64_t count; /* of all that were timed */
};

void draws_init(struct draws *draws, const struct reader *reader, int64_t window, unsigned limit);
void draws_finish(struct draws *draws);

#endif
