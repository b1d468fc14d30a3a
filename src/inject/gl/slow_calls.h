/* SPDX-License-Identifier: MIT */

/* Records where a slow GL call was made, and on which object. */
#ifndef INJECT_GL_SLOW_CALLS_H
#define INJECT_GL_SLOW_CALLS_H

#include "inject/gl/objects.h"
#include "util/clock.h"

#define MIN_SLOW_CALL_TIME NS_PER_MS

struct slow_call {
   const char *function;
   enum call_kind kind;
   const void *caller; /* tells the places that make such calls apart */
   uint64_t start, duration;
   int64_t vertices; /* of a draw, or 0 if they are not known */
   struct subject subject;
};

/* Call it, from the hook, after a call that took MIN_SLOW_CALL_TIME or more, and after any
 * program's first draw: a driver with a thread of its own compiles there, and the swap waits. */
COLD void slow_calls_note(struct layer_context *ctx, struct slow_call *call);

/* The program has labelled an object. `length` is negative for a terminated label. */
void slow_calls_label(struct layer_context *ctx, GLenum identifier, GLuint name, GLsizei length,
                      const char *label);

void slow_calls_finish(struct layer_context *ctx);

#endif
