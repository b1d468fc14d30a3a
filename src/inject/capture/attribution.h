/* SPDX-License-Identifier: MIT */

/* Decides which window's frame a context's work is counted in, so that it is counted once. Callers
 * hold the lock.
 *
 * Work belongs to the window that the context draws to. A context that draws to none serves the
 * next swap on its thread, as a toolkit's canvas does. If its thread never swaps, as a loader's
 * does not, it is counted in the lead window's frame that it ran beside.
 */
#ifndef INJECT_CAPTURE_ATTRIBUTION_H
#define INJECT_CAPTURE_ATTRIBUTION_H

#include "inject/capture/state.h"

/* The list of contexts. */
extern struct capture *captures;

/* The window that gets what this context does now. NULL without memory. */
struct window *attribution_window_of(const struct capture *capture);

/* Passes the context's GL calls so far on to the window's open frame. */
void attribution_pass_on(struct capture *capture, struct window *window);

/* Does so for each context that has served the window, which the calling thread has swapped. */
void attribution_gather(struct window *window, struct capture *current);

#endif
