/* SPDX-License-Identifier: MIT */

/* The counters that tell where a frame's time went. A recording may lack any of them. */
#ifndef COMMAND_ANALYSIS_EVIDENCE_H
#define COMMAND_ANALYSIS_EVIDENCE_H

#include "command/analysis/frames.h"

enum evidence_item {
   /* Times inside GL calls. They overlap the others below, but not each other. */
   EVIDENCE_SHADER_TIME,
   EVIDENCE_UPLOAD_TIME,
   EVIDENCE_READBACK_TIME,
   EVIDENCE_GPU_WAIT_TIME,
   EVIDENCE_DRIVER_WAIT_TIME,
   EVIDENCE_SWAP_TIME,

   EVIDENCE_FIRST_DRAW_TIME,
   EVIDENCE_THREAD_TIME,
   EVIDENCE_OFF_CPU_TIME,
   EVIDENCE_RUN_QUEUE_TIME,
   EVIDENCE_SLEEPS,
   EVIDENCE_PROCESS_TIME,
   EVIDENCE_GPU_TIME,
   EVIDENCE_ENGINE_TIME,
   EVIDENCE_BUSY_TIME, /* whichever of those two has no idle time in it */
   EVIDENCE_MINOR_FAULTS,
   EVIDENCE_MAJOR_FAULTS,
   EVIDENCE_COMPILES,
   EVIDENCE_LINKS,
   EVIDENCE_BUFFER_BYTES,
   EVIDENCE_TEXTURE_BYTES,
   EVIDENCE_MAPPED_BYTES,
   EVIDENCE_READBACK_BYTES,

   /* The amounts of work, from the one that says most about the GPU's time. */
   EVIDENCE_FRAGMENTS,
   EVIDENCE_SAMPLES,
   EVIDENCE_VERTICES,
   EVIDENCE_DISPATCHES,
   EVIDENCE_DRAWS,

   EVIDENCE_DURATION,
   EVIDENCE_COUNT
};

#define NUM_TIMED_CALLS (EVIDENCE_SWAP_TIME + 1)

struct evidence {
   double of[EVIDENCE_COUNT]; /* NaN where it is missing */
};

/* One frame, or several in a row added up. */
struct sample {
   struct frame_id id;
   int64_t context;
   int64_t thread;
   bool is_unfinished;
   double time;
   struct evidence evidence;
};

/* Reads the evidence of the few frames that need it, a block of neighbours at a time. */
struct evidence_reader {
   const struct reader *reader;
   int64_t window;
   int columns[EVIDENCE_DURATION]; /* indices of the reader's counters, or -1 */
   bool *wanted;
   struct evidence_block *blocks;
   struct sample unfinished;
};

void evidence_reader_init(struct evidence_reader *source, const struct reader *reader,
                          int64_t window, bool gpu_is_software);
void evidence_reader_finish(struct evidence_reader *source);

/* The frame must be one that the reader has. */
struct sample evidence_read(struct evidence_reader *source, int64_t frame);

const char *evidence_counter_name(enum evidence_item item);

#endif
