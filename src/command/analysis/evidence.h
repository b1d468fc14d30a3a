/* SPDX-License-Identifier: MIT */

/* The counters that tell where a frame's time went. A recording may lack any of them. */
#ifndef COMMAND_ANALYSIS_EVIDENCE_H
#define COMMAND_ANALYSIS_EVIDENCE_H

#include "command/analysis/frames.h"

enum clue {
   /* Times inside GL calls. They overlap the clues below, but not each other. */
   CLUE_SHADER_TIME,
   CLUE_UPLOAD_TIME,
   CLUE_READBACK_TIME,
   CLUE_GPU_WAIT_TIME,
   CLUE_SWAP_TIME,

   CLUE_THREAD_TIME,
   CLUE_OFF_CPU_TIME,
   CLUE_PROCESS_TIME,
   CLUE_GPU_TIME,
   CLUE_MINOR_FAULTS,
   CLUE_MAJOR_FAULTS,
   CLUE_SLEEPS,
   CLUE_PREEMPTIONS,
   CLUE_COMPILES,
   CLUE_LINKS,
   CLUE_BUFFER_BYTES,
   CLUE_TEXTURE_BYTES,
   CLUE_READBACK_BYTES,

   CLUE_DURATION,
   CLUE_COUNT
};

#define NUM_CALL_CLUES (CLUE_SWAP_TIME + 1)

struct evidence {
   double of[CLUE_COUNT]; /* NaN where it is missing */
};

struct evidence_columns {
   int of[CLUE_DURATION]; /* indices of the reader's counters, or -1 */
};

void evidence_find_columns(struct evidence_columns *columns, const struct reader *reader);
void evidence_gather(struct evidence *evidence, const struct evidence_columns *columns,
                     const struct frame *frame);

#endif
