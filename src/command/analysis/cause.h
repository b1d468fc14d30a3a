/* SPDX-License-Identifier: MIT */

/* Why a frame took longer than the usual one beside it. */
#ifndef COMMAND_ANALYSIS_CAUSE_H
#define COMMAND_ANALYSIS_CAUSE_H

#include "command/analysis/evidence.h"

enum cause {
   CAUSE_SHADER = EVIDENCE_SHADER_TIME,
   CAUSE_UPLOAD = EVIDENCE_UPLOAD_TIME,
   CAUSE_READBACK = EVIDENCE_READBACK_TIME,
   CAUSE_GPU_WAIT = EVIDENCE_GPU_WAIT_TIME,
   CAUSE_DRIVER = EVIDENCE_DRIVER_WAIT_TIME,
   CAUSE_SWAP = EVIDENCE_SWAP_TIME,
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
   enum cause suspect;    /* the cause, or with a doubt the likeliest one */
   double time;           /* what the suspect added to the frame */
   double run_queue_time; /* how much longer the thread waited for a CPU; NaN if unknown */
   bool faults_are_major;
   bool is_on_driver_thread; /* compiles or uploads that the swap waited for */
   bool is_on_other_thread;  /* those of another thread of the program, which this one waited for */
   bool is_in_first_draw;    /* the wait for a buffer to draw to */
   bool is_in_untimed_call;  /* a sleep in a GL call whose time is not counted */
   double gpu_busy_time;     /* how much longer the GPU was busy; NaN if unknown */

   /* For a cause that is rendering, the amount of work that rose most. The ratio is 0 if none did.
    */
   enum evidence_item jumped;
   double jump_ratio;
};

struct verdict cause_find(const struct evidence *seen, const struct evidence *usual);

/* Gives the verdict the amount of work that at least doubled, if any did. */
void cause_find_jump(struct verdict *verdict, const struct evidence *seen,
                     const struct evidence *usual);

/* Whether the thread was off its CPU by its own choice. */
static inline bool
verdict_is_sleep(const struct verdict *verdict)
{
   return verdict->cause == CAUSE_OFF_CPU && !(verdict->run_queue_time >= verdict->time / 2);
}

static inline bool
verdict_has_busier_gpu(const struct verdict *verdict)
{
   return verdict->gpu_busy_time >= verdict->time / 2;
}

const char *cause_name(enum cause cause);

#endif
