/* SPDX-License-Identifier: MIT */
#include "command/analysis/evidence.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "command/support/fail.h"

#define BLOCK_SIZE 16
#define NUM_BLOCKS 64

struct evidence_block {
   bool is_loaded;
   int64_t first;
   struct sample samples[BLOCK_SIZE];
};

static const char *const counter_names[EVIDENCE_DURATION] = {
   [EVIDENCE_SHADER_TIME] = "shader-time",
   [EVIDENCE_UPLOAD_TIME] = "upload-time",
   [EVIDENCE_READBACK_TIME] = "readback-time",
   [EVIDENCE_GPU_WAIT_TIME] = "gpu-wait-time",
   [EVIDENCE_DRIVER_WAIT_TIME] = "driver-wait-time",
   [EVIDENCE_SWAP_TIME] = "swap-time",
   [EVIDENCE_FIRST_DRAW_TIME] = "first-draw-time",
   [EVIDENCE_THREAD_TIME] = "thread-time",
   [EVIDENCE_OFF_CPU_TIME] = "off-cpu-time",
   [EVIDENCE_RUN_QUEUE_TIME] = "run-queue-time",
   [EVIDENCE_SLEEPS] = "voluntary-switches",
   [EVIDENCE_PROCESS_TIME] = "process-time",
   [EVIDENCE_GPU_TIME] = "gpu-time",
   [EVIDENCE_ENGINE_TIME] = "engine-gfx-time",
   [EVIDENCE_BUSY_TIME] = "gpu-time",
   [EVIDENCE_MINOR_FAULTS] = "minor-faults",
   [EVIDENCE_MAJOR_FAULTS] = "major-faults",
   [EVIDENCE_COMPILES] = "shader-compiles",
   [EVIDENCE_LINKS] = "program-links",
   [EVIDENCE_BUFFER_BYTES] = "buffer-upload-bytes",
   [EVIDENCE_TEXTURE_BYTES] = "texture-upload-bytes",
   [EVIDENCE_MAPPED_BYTES] = "mapped-upload-bytes",
   [EVIDENCE_READBACK_BYTES] = "readback-bytes",
   [EVIDENCE_FRAGMENTS] = "ps-invocations",
   [EVIDENCE_SAMPLES] = "samples-passed",
   [EVIDENCE_VERTICES] = "ia-vertices",
   [EVIDENCE_DISPATCHES] = "compute-calls",
   [EVIDENCE_DRAWS] = "draw-calls",
};

/* What kernel drivers other than amdgpu call the engine that renders. */
static const char *const other_engines[] = {"engine-render-time", "engine-gpu-time",
                                            "engine-fragment-time"};

const char *
evidence_counter_name(enum evidence_item item)
{
   return counter_names[item];
}

static void
take_frame(void *data, const struct frame *frame)
{
   struct evidence_reader *source = data;
   struct sample *sample = frame->is_unfinished
                              ? &source->unfinished
                              : &source->blocks[frame->id.number / BLOCK_SIZE % NUM_BLOCKS]
                                    .samples[frame->id.number % BLOCK_SIZE];
   double *of = sample->evidence.of;

   *sample = (struct sample){frame->id, sqlite3_column_int64(frame->row, FRAME_CONTEXT),
                             sqlite3_column_int64(frame->row, FRAME_THREAD), frame->is_unfinished,
                             frame->time};
   for (int item = 0; item < EVIDENCE_DURATION; item++)
      of[item] = source->columns[item] < 0 ? NAN : frame->values[source->columns[item]];
   of[EVIDENCE_DURATION] = frame->duration;

   if (isnan(of[EVIDENCE_THREAD_TIME]))
      of[EVIDENCE_THREAD_TIME] = frame->duration - of[EVIDENCE_OFF_CPU_TIME];

   /* A thread that never slept was waiting for a CPU whenever it had none. */
   if (source->columns[EVIDENCE_RUN_QUEUE_TIME] < 0 && of[EVIDENCE_SLEEPS] == 0)
      of[EVIDENCE_RUN_QUEUE_TIME] = frame->duration - of[EVIDENCE_THREAD_TIME];

   /* Without this counter, as in format 1, the wait is part of the swap's time. */
   if (source->columns[EVIDENCE_DRIVER_WAIT_TIME] < 0)
      of[EVIDENCE_DRIVER_WAIT_TIME] = 0;
}

void
evidence_reader_init(struct evidence_reader *source, const struct reader *reader, int64_t window,
                     bool gpu_is_software)
{
   *source = (struct evidence_reader){
      .reader = reader,
      .window = window,
      .wanted = must_allocate(calloc(reader->counters.count + 1, sizeof(bool))),
      .blocks = must_allocate(calloc(NUM_BLOCKS, sizeof(*source->blocks))),
   };
   for (int item = 0; item < EVIDENCE_DURATION; item++) {
      int column = reader_find_counter(reader, counter_names[item]);

      for (size_t i = 0;
           item == EVIDENCE_ENGINE_TIME && column < 0 && i < ARRAY_SIZE(other_engines); i++)
         column = reader_find_counter(reader, other_engines[i]);
      if (item == EVIDENCE_BUSY_TIME && !gpu_is_software)
         column = source->columns[EVIDENCE_ENGINE_TIME];
      if ((source->columns[item] = column) >= 0)
         source->wanted[column] = true;
   }
   frames_visit_unfinished(reader, window, take_frame, source);
}

void
evidence_reader_finish(struct evidence_reader *source)
{
   free(source->wanted);
   free(source->blocks);
}

struct sample
evidence_read(struct evidence_reader *source, int64_t frame)
{
   struct evidence_block *block = &source->blocks[frame / BLOCK_SIZE % NUM_BLOCKS];
   int64_t first = frame - frame % BLOCK_SIZE;
   char condition[80];

   if (source->unfinished.is_unfinished && source->unfinished.id.number == frame)
      return source->unfinished;

   if (!block->is_loaded || block->first != first) {
      snprintf(condition, sizeof(condition), "frame BETWEEN %lld AND %lld", (long long)first,
               (long long)first + BLOCK_SIZE - 1);
      block->is_loaded = true;
      block->first = first;
      frames_visit(source->reader, (struct frame_query){source->window, source->wanted, condition},
                   take_frame, source);
   }
   return block->samples[frame % BLOCK_SIZE];
}
