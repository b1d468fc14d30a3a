/* SPDX-License-Identifier: MIT */

/* --frame-on itt. A frame ends for the calling thread's GL context. A thread that has none gets a
 * capture of its own, of the counters that need no GL. */
#ifndef INJECT_ITT_BOUNDARIES_H
#define INJECT_ITT_BOUNDARIES_H

#include "inject/itt/thread.h"

/* Starts the thread's own capture, and with it frame 0, if it needs one and has none. */
void itt_boundaries_prepare(struct itt_thread *thread);

void itt_boundaries_pass(struct itt_thread *thread);
void itt_boundaries_finish(struct itt_thread *thread);

#endif
