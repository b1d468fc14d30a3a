/* SPDX-License-Identifier: MIT */

/* A live record in shared memory, or in our own if there is no room there. */
#ifndef INJECT_CAPTURE_LIVE_H
#define INJECT_CAPTURE_LIVE_H

#include "inject/capture/stream.h"

struct live {
   struct live_record *record;
   struct stream stream;
   struct live_record unshared;
};

/* It must not move afterwards. `context` is 0 for a window. */
void live_init(struct live *live, uint32_t window, uint32_t context);

void live_finish(struct live *live);

#endif
