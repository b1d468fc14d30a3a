/* SPDX-License-Identifier: MIT */

/* What a recording is of, and how it ended. A string that it lacks is "". */
#ifndef COMMAND_ANALYSIS_ORIGIN_H
#define COMMAND_ANALYSIS_ORIGIN_H

#include "command/analysis/windows.h"

struct mark {
   int64_t time;
   char *name;
};

struct origin {
   char *command_line;
   char *started;
   char *frame_on;
   char *suited_frame_on; /* the values, with " or " between, whose calls the program made */
   struct windows windows;
   const char *renderer; /* the chosen window's, or else the first context's */
   uint64_t num_contexts;
   uint64_t num_dropped;
   bool is_unfinished; /* the recording is, so the program has no status */
   int status;
   int signal;         /* that ended the program, or 0 */
   int64_t last_frame; /* of the chosen window, in which it was cut off, or -1 */

   /* The part that is read: the chosen window's frames, and the times that they begin and end. */
   struct range range;
   ARRAY(struct mark) marks; /* of the whole recording, in order */

   ARRAY(const char *) notices; /* what the figures lack */
   char *any_renderer;
};

void origin_init(struct origin *origin, const struct reader *reader, struct window_choice choice);
void origin_finish(struct origin *origin);

#endif
