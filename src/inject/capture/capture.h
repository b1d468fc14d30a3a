/* SPDX-License-Identifier: MIT */

/* Records one context's work, and passes it on to the windows that it serves. Its monitors have no
 * GL name, so the program never meets them. The context is current unless a call says otherwise. */
#ifndef INJECT_CAPTURE_CAPTURE_H
#define INJECT_CAPTURE_CAPTURE_H

#include "inject/capture/commands.h"
#include "inject/capture/drawable.h"
#include "inject/capture/passes.h"
#include "inject/capture/session.h"
#include "protocol/messages.h"

struct capture;
struct catalog;

struct capture_source {
   struct catalog *catalog;
   const char *strings[CONTEXT_STRING_COUNT]; /* they last as long as the context */

   bool keeps_work_on_release; /* the program has asked for no flush then */

   /* Optional. The hooks add to the tallies that this points to as well, and capture moves it. */
   uint64_t **published_tallies;

   /* Optional, all together. */
   struct command_watch *watch;
   const struct command_ops *ops;
   void *data;
};

/* Follow it with capture_bind(). NULL without memory. */
struct capture *capture_create(const struct capture_source *source);

/* The GL context is gone, and catalog_lose() has told the backends so. Accepts NULL. */
void capture_destroy(struct capture *capture);

/* The context has come to the calling thread, to draw to `drawable`, or is about to leave it. It
 * may call GL only if `may_call_gl`. */
void capture_bind(struct capture *capture, const struct drawable *drawable);
void capture_unbind(struct capture *capture, bool may_call_gl);

/* These go around each call that can end a frame. A swap names its drawable, and needs no context,
 * so `capture` may then be NULL. */
void capture_before_boundary(struct capture *capture, enum frame_boundary boundary,
                             const struct drawable *swapped);
void capture_after_boundary(struct capture *capture, enum frame_boundary boundary);

/* Whether it has ended no frame lately, as a loader or a program without a window has not. */
bool capture_has_no_frames(const struct capture *capture);

/* The program is about to submit its work or to mark it with a fence. */
void capture_before_submit(struct capture *capture);

/* Whether the calling thread is inside a call that ends a frame. */
bool capture_is_ending_frame(void);

/* Fetches what the GPU has finished, at a moment when a flush would change nothing. */
void capture_collect(struct capture *capture);

/* The same when the GPU has nothing left to do, so that no driver can wait. */
void capture_collect_finished(struct capture *capture);

/* Whether the GPU has counted work that we have not read. The context need not be current. */
bool capture_owes_results(const struct capture *capture);

/* Waits for those results, which only the end of the context or of its thread excuses. */
void capture_wait_for_results(struct capture *capture);

/* These two need no context. With the handle 0, all of a display's drawables have gone. */
void capture_drawable_has_gone(const struct drawable *drawable);
void capture_thread_has_ended(void);

#endif
