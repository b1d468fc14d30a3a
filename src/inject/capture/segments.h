/* SPDX-License-Identifier: MIT */

/* Follows a context's commands through a frame, and cuts them into automatic passes and, in a probe
 * frame, into segments: runs of commands with one pass and one program. A GPU times a segment with
 * its timestamps, and a software renderer is waited for at each cut. */
#ifndef INJECT_CAPTURE_SEGMENTS_H
#define INJECT_CAPTURE_SEGMENTS_H

#include "inject/capture/names.h"
#include "inject/capture/stretch.h"
#include "protocol/probes.h"

struct segments {
   /* The frame that is being followed. */
   struct window *window; /* NULL if there is none */
   const struct window *last_window;
   uint64_t frame;
   enum probe_kind probe;
   uint64_t usual_duration;
   uint64_t work_before_frame;
   unsigned num_passes, num_automatic_passes, num_segments;
   uint64_t pass_key; /* of the open automatic pass */

   /* What a probe has found since it last told the window. */
   uint64_t added_time, wait_time, hitch_time;
   bool has_long_segments;

   /* For a software renderer. */
   enum {
      QUEUE_UNKNOWN, /* it may hold work from before the probe */
      QUEUE_EMPTY,
      QUEUE_HAS_WORK,
   } queue;
   uint64_t empty_wait;       /* how long it takes to wait for nothing */
   uint64_t longest_due_wait; /* a longer one is a hitch of the program's, and not our doing */

   struct {
      struct stretch stretch; /* there is one if this has a window */
      pass_name pass;
      const char *program;
      uint64_t program_key, first_draw;
      uint64_t call_time;
   } open;
   uint64_t count;

   /* The draws that a probe by draw times singly. Each carries on where the last left off. */
   uint64_t first_single_draw, num_single_draws;
   uint64_t draws_in_probe; /* in the last one */

   bool has_several_passes; /* the last probe showed that they are worth counting in every frame */
   struct name_cache pass_names, program_names;
};

/* The context must be lost. */
void segments_finish(struct segments *segments);

/* These go around each part of a frame in which the context stays current. */
void segments_resume(struct capture *capture);
void segments_pause(struct capture *capture);

/* Leaves the queued rendering unflushed, and so the open segment without a time. */
void segments_forgo_wait(struct capture *capture);

/* Stops following the frame, and calls no GL function. */
void segments_let_go(struct capture *capture);

void segments_before_group(struct capture *capture, bool is_push);

#endif
