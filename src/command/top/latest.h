/* SPDX-License-Identifier: MIT */

/* The report on a recording's latest frames, which costs the same however long that is. */
#ifndef COMMAND_TOP_LATEST_H
#define COMMAND_TOP_LATEST_H

#include "command/analysis/windows.h"
#include "command/support/json.h"

/* What `top -- PROGRAM` records beside the default counters, where the machine has it. */
#define GAUGE_COUNTERS "amdgpu-sensors,vram-usage,drm"

/* Only probe frames time programs and unnamed passes, and the latest frames may hold none. */
struct kept_ranking {
   json_t *list; /* the last that was not empty */
   int64_t time; /* of that update */
};

/* The caller sets the first two, and the rest to zeroes. */
struct latest {
   const char *path;
   struct window_choice choice;

   bool is_live;
   uint64_t origin; /* the recording's time 0, on our clock */
   int64_t now;     /* on the recording's clock: the present, or the end of the last frame */
   int64_t last_frame_end;
   unsigned num_marks;
   struct frame_id last_frame;

   json_t *report;   /* as `report --json` gives it; NULL until the file has been read */
   json_t *stutters; /* of earlier updates too, the newest first */
   struct kept_ranking passes, programs;
   ARRAY(double) durations; /* of the report's frames */
   char gauges[256];        /* the GPU's load, clocks and memory, in words */
};

/* Opens the file anew each time, so that no reader keeps the recorder's log from being emptied. */
void latest_update(struct latest *latest);
void latest_finish(struct latest *latest);

#endif
