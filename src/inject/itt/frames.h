/* SPDX-License-Identifier: MIT */

/* ITT's frames: spans, and with --frame-on itt the boundaries of the recorded ones. */
#ifndef INJECT_ITT_FRAMES_H
#define INJECT_ITT_FRAMES_H

#include "inject/itt/thread.h"

/* `id` may be NULL. */
void itt_frame_begin(struct itt_domain *domain, const struct itt_id *id);
void itt_frame_end(struct itt_domain *domain, const struct itt_id *id);
void itt_frame_submit(struct itt_domain *domain, uint64_t begin, uint64_t end);

#endif
