/* SPDX-License-Identifier: MIT */

/* What a recording is of. A string that it lacks is "". */
#ifndef COMMAND_ANALYSIS_ORIGIN_H
#define COMMAND_ANALYSIS_ORIGIN_H

#include "command/recording/reader.h"

struct origin {
   char *command_line;
   char *started;
   char *frame_on;
   char *renderer; /* of the contexts with frames; several are joined by "; " */
   uint64_t num_contexts;
   uint64_t num_dropped;
   bool has_frameless_contexts;
   bool is_unfinished;
};

#define FRAMELESS_NOTICE                                                                           \
   "a context drew or uploaded but ended no frame, and the figures lack its work"
#define UNFINISHED_NOTICE "the recording was cut short, or is still being made"

void origin_init(struct origin *origin, const struct reader *reader);
void origin_finish(struct origin *origin);

#endif
