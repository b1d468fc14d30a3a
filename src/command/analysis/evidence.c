/* SPDX-License-Identifier: MIT */
#include "command/analysis/evidence.h"

#include <math.h>
#include <string.h>

static const char *const counter_names[CLUE_DURATION] = {
   [CLUE_SHADER_TIME] = "shader-time",
   [CLUE_UPLOAD_TIME] = "upload-time",
   [CLUE_READBACK_TIME] = "readback-time",
   [CLUE_GPU_WAIT_TIME] = "gpu-wait-time",
   [CLUE_SWAP_TIME] = "swap-time",
   [CLUE_THREAD_TIME] = "thread-time",
   [CLUE_OFF_CPU_TIME] = "off-cpu-time",
   [CLUE_PROCESS_TIME] = "process-time",
   [CLUE_GPU_TIME] = "gpu-time",
   [CLUE_MINOR_FAULTS] = "minor-faults",
   [CLUE_MAJOR_FAULTS] = "major-faults",
   [CLUE_SLEEPS] = "voluntary-switches",
   [CLUE_PREEMPTIONS] = "involuntary-switches",
   [CLUE_COMPILES] = "shader-compiles",
   [CLUE_LINKS] = "program-links",
   [CLUE_BUFFER_BYTES] = "buffer-upload-bytes",
   [CLUE_TEXTURE_BYTES] = "texture-upload-bytes",
   [CLUE_READBACK_BYTES] = "readback-bytes",
};

void
evidence_find_columns(struct evidence_columns *columns, const struct reader *reader)
{
   for (int clue = 0; clue < CLUE_DURATION; clue++)
      columns->of[clue] = reader_find_counter(reader, counter_names[clue]);
}

void
evidence_gather(struct evidence *evidence, const struct evidence_columns *columns,
                const struct frame *frame)
{
   double *of = evidence->of;

   for (int clue = 0; clue < CLUE_DURATION; clue++)
      of[clue] = columns->of[clue] < 0 ? NAN : frame->values[columns->of[clue]];
   of[CLUE_DURATION] = frame->duration;

   if (isnan(of[CLUE_THREAD_TIME]))
      of[CLUE_THREAD_TIME] = frame->duration - of[CLUE_OFF_CPU_TIME];
}
