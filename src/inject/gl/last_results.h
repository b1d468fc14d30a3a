/* SPDX-License-Identifier: MIT */

/* The GPU's results for the last frames are still outstanding when a context, its thread or the
 * program ends. No frame is left to be held up then, so we wait for them. */
#ifndef INJECT_GL_LAST_RESULTS_H
#define INJECT_GL_LAST_RESULTS_H

#include "inject/gl/tracking.h"

void last_results_of_current(struct layer_context *ctx);

/* Makes a context that no thread has current for a moment, and then `current` again, which may be
 * NULL. Does nothing where the program could notice. */
void last_results_of_other(struct tracked *other, struct tracked *current, bool is_exiting);

/* Has the calling thread collect its context's results as it ends or calls exit(), and has
 * `at_exit` called if the program ends in an orderly way. */
void last_results_watch_for_endings(void (*at_exit)(void));

#endif
