/* SPDX-License-Identifier: MIT */

/* Records one context's frames and passes. Its monitors have no GL name, so the program never
 * meets them. The context is current for every call but capture_destroy(). */
#ifndef INJECT_CAPTURE_CAPTURE_H
#define INJECT_CAPTURE_CAPTURE_H

#include "inject/capture/session.h"
#include "protocol/messages.h"

struct capture;
struct catalog;

/* KHR_debug's groups and EXT_debug_marker's nest together, but each pops only its own. */
enum pass_kind {
   PASS_GROUP,
   PASS_MARKER,
   PASS_KIND_COUNT,
};

/* Begins frame 0. The strings last as long as the context. NULL without memory. */
struct capture *capture_create(struct catalog *catalog,
                               const char *const strings[CONTEXT_STRING_COUNT]);

/* The GL context is gone, and catalog_lose() has told the backends so. Accepts NULL. */
void capture_destroy(struct capture *capture);

/* The context has come to the calling thread. */
void capture_bind(struct capture *capture);

/* The context has drawn or uploaded, so the user should hear if it never ends a frame. */
void capture_note_work(struct capture *capture);

/* These go around each call that can end a frame. */
void capture_before_boundary(struct capture *capture, enum frame_boundary boundary);
void capture_after_boundary(struct capture *capture, enum frame_boundary boundary);

/* Fetches what the GPU has finished, at a moment when a flush would change nothing. */
void capture_collect(struct capture *capture);

/* The name ends at a terminator or after `max_length` bytes. */
void capture_push_pass(struct capture *capture, enum pass_kind kind, const char *name,
                       size_t max_length);
void capture_pop_pass(struct capture *capture, enum pass_kind kind);

#endif
