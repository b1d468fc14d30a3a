/* SPDX-License-Identifier: MIT */

/* Tells the recorder, if there is one, where frames and passes begin and end. */
#ifndef INJECT_GL_FRAMES_H
#define INJECT_GL_FRAMES_H

#include "inject/capture/capture.h"
#include "inject/gl/context.h"

/* Between glBegin and glEnd these calls fail, and so would any of ours. */
static inline bool
frame_is_recorded(const struct layer_context *ctx)
{
   return ctx->capture && !ctx->info.in_begin_end;
}

static inline void
frame_note_work(struct layer_context *ctx)
{
   if (ctx->info.draws_issued || ctx->tallies[TALLY_BUFFER_UPLOAD_BYTES] ||
       ctx->tallies[TALLY_TEXTURE_UPLOAD_BYTES])
      capture_note_work(ctx->capture);
}

static inline void
frame_will_end(struct layer_context *ctx, enum frame_boundary boundary)
{
   /* A glBegin that failed, or a glEnd in a display list, must not end the recording. */
   if (ctx->capture && (likely(!ctx->info.in_begin_end) || layer_context_admits_call(ctx))) {
      frame_note_work(ctx);
      capture_before_boundary(ctx->capture, boundary);
   }
}

static inline void
frame_context_will_leave(struct layer_context *ctx)
{
   if (frame_is_recorded(ctx)) {
      frame_note_work(ctx);
      capture_collect(ctx->capture);
   }
}

static inline void
frame_has_ended(struct layer_context *ctx, enum frame_boundary boundary)
{
   if (frame_is_recorded(ctx))
      capture_after_boundary(ctx->capture, boundary);
}

static inline void
frame_gpu_has_finished(struct layer_context *ctx)
{
   if (frame_is_recorded(ctx))
      capture_collect(ctx->capture);
   frame_has_ended(ctx, FRAME_ON_FINISH);
}

static inline void
frame_push_group(struct layer_context *ctx, GLenum source, GLsizei length, const char *name)
{
   if (frame_is_recorded(ctx) &&
       (source == GL_DEBUG_SOURCE_APPLICATION || source == GL_DEBUG_SOURCE_THIRD_PARTY))
      capture_push_pass(ctx->capture, PASS_GROUP, name, length < 0 ? SIZE_MAX : (size_t)length);
}

static inline void
frame_push_marker(struct layer_context *ctx, GLsizei length, const char *name)
{
   if (frame_is_recorded(ctx))
      capture_push_pass(ctx->capture, PASS_MARKER, name, length <= 0 ? SIZE_MAX : (size_t)length);
}

static inline void
frame_pop_pass(struct layer_context *ctx, enum pass_kind kind)
{
   if (frame_is_recorded(ctx))
      capture_pop_pass(ctx->capture, kind);
}

#endif
