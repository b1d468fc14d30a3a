/* SPDX-License-Identifier: MIT */

/* Tells the recorder, if there is one, where frames and passes begin and end. */
#ifndef INJECT_GL_FRAMES_H
#define INJECT_GL_FRAMES_H

#include "inject/capture/capture.h"
#include "inject/gl/vendor.h"

/* Between glBegin and glEnd these calls fail, and so would any of ours. */
static inline bool
frame_is_recorded(const struct layer_context *ctx)
{
   return ctx->capture && !ctx->info.in_begin_end;
}

/* A glBegin that failed, or a glEnd in a display list, must not end the recording. */
static inline bool
frame_can_end(struct layer_context *ctx)
{
   return ctx->capture && (likely(!ctx->info.in_begin_end) || layer_context_admits_call(ctx));
}

static inline void
frame_may_wait(struct layer_context *ctx)
{
   if (unlikely(ctx->commands.watch.wants_all) && frame_is_recorded(ctx))
      capture_before_wait(ctx->capture, false);
}

static inline void
frame_will_wait(struct layer_context *ctx)
{
   if (unlikely(ctx->commands.watch.wants_all) && frame_is_recorded(ctx))
      capture_before_wait(ctx->capture, true);
}

static inline void
frame_will_end(struct layer_context *ctx, enum frame_boundary boundary)
{
   frame_may_wait(ctx);
   if (frame_can_end(ctx))
      capture_before_boundary(ctx->capture, boundary, NULL);
}

static inline void
frame_has_ended(struct layer_context *ctx, enum frame_boundary boundary)
{
   if (frame_is_recorded(ctx))
      capture_after_boundary(ctx->capture, boundary);
}

/* With glthread, Mesa's swap first waits for the driver's thread, and so does any glGetString. */
static inline void
frame_wait_for_driver_thread(struct layer_context *ctx)
{
   if (ctx->watchers && ctx->is_mesa && !ctx->info.in_begin_end) {
      uint64_t started = fast_clock_now(&ctx->clock);

      DRIVER_GL(ctx, glGetString)(GL_VERSION);
      layer_context_tally(ctx, TALLY_DRIVER_WAIT_TIME, fast_clock_now(&ctx->clock) - started);
   }
}

static inline void
frame_will_swap(struct layer_context *ctx, struct vendor *vendor, void *display, uintptr_t handle)
{
   const struct drawable drawable = vendor_drawable(vendor, display, handle);

   frame_wait_for_driver_thread(ctx);
   if (ctx->capture ? frame_can_end(ctx) : session_num_chunks() != 0)
      capture_before_boundary(ctx->capture, FRAME_ON_SWAP, &drawable);
}

static inline void
frame_has_swapped(struct layer_context *ctx)
{
   if (capture_is_ending_frame())
      capture_after_boundary(ctx->capture, FRAME_ON_SWAP);
   if (ctx->watchers) {
      ctx->commands.needs_back_buffer = true;
      command_watch_next(&ctx->commands.watch);
   }
}

static inline void
frame_will_fence(struct layer_context *ctx)
{
   frame_may_wait(ctx);
   if (frame_is_recorded(ctx))
      capture_before_submit(ctx->capture);
}

static inline void
frame_has_waited(struct layer_context *ctx)
{
   if (frame_is_recorded(ctx))
      capture_collect_finished(ctx->capture);
}

/* For a wait that may leave later commands unflushed, which polling their queries would flush. */
static inline void
frame_has_waited_for_fence(struct layer_context *ctx)
{
   if (frame_is_recorded(ctx) && capture_has_no_frames(ctx->capture))
      capture_collect(ctx->capture);
}

/* Some engines give the length 0 with a terminated name. The pointer may then also be a dangling
 * one, as an empty slice's is, so we read no page that it does not show to be there. */
static inline size_t
frame_name_limit(const char *name, GLsizei length)
{
   const uintptr_t page = 4096, address = (uintptr_t)name;

   if (length)
      return length < 0 ? SIZE_MAX : (size_t)length;
   return address < page ? 0 : -address % page;
}

static inline void
frame_push_group(struct layer_context *ctx, GLenum source, GLsizei length, const char *name)
{
   if (frame_is_recorded(ctx) &&
       (source == GL_DEBUG_SOURCE_APPLICATION || source == GL_DEBUG_SOURCE_THIRD_PARTY))
      capture_push_pass(ctx->capture, PASS_GROUP, name, frame_name_limit(name, length));
}

static inline void
frame_push_marker(struct layer_context *ctx, GLsizei length, const char *name)
{
   if (frame_is_recorded(ctx))
      capture_push_pass(ctx->capture, PASS_MARKER, name, length <= 0 ? SIZE_MAX : (size_t)length);
}

static inline void
frame_pop_pass(struct layer_context *ctx, enum group_kind kind)
{
   if (frame_is_recorded(ctx))
      capture_pop_pass(ctx->capture, kind);
}

#endif
