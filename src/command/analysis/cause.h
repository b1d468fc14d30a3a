/* SPDX-License-Identifier: MIT */

/* Why a frame took longer than the usual one beside it. */
#ifndef COMMAND_ANALYSIS_CAUSE_H
#define COMMAND_ANALYSIS_CAUSE_H

#include "command/analysis/evidence.h"

enum cause {
   CAUSE_SHADER = CLUE_SHADER_TIME,
   CAUSE_UPLOAD = CLUE_UPLOAD_TIME,
   CAUSE_READBACK = CLUE_READBACK_TIME,
   CAUSE_GPU_WAIT = CLUE_GPU_WAIT_TIME,
   CAUSE_SWAP = CLUE_SWAP_TIME,
   CAUSE_OFF_CPU,
   CAUSE_PAGE_FAULTS,
   CAUSE_PROGRAM,
   CAUSE_UNKNOWN,
   CAUSE_COUNT
};

/* What stands in the way of a verdict. */
enum doubt {
   DOUBT_NONE,
   DOUBT_NO_CALL_TIMES,
   DOUBT_NO_THREAD_TIME,
   DOUBT_SOME_FAULTS, /* too many to ignore, and too few to blame */
   DOUBT_SPREAD,      /* no suspect stands out */
};

struct verdict {
   enum cause cause;
   enum doubt doubt;
   enum cause suspect; /* the cause, or with a doubt the likeliest one */
   double time;        /* what the suspect added to the frame */
   bool was_preempted; /* the thread waited for a CPU, rather than slept */
   bool faults_are_major;
};

struct verdict cause_find(const struct evidence *seen, const struct evidence *usual);

const char *cause_name(enum cause cause);

#endif
