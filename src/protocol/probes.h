/* SPDX-License-Identifier: MIT */

/* What probe frames are, and the messages that name shader programs. */
#ifndef PROTOCOL_PROBES_H
#define PROTOCOL_PROBES_H

#include "protocol/messages.h"
#include "util/clock.h"
#include "util/macros.h"

/* A probe frame is cut into segments, each of which is timed by itself. */
enum probe_kind {
   PROBE_NONE,
   PROBE_BY_PROGRAM, /* it is cut wherever the pass or the program changes */
   PROBE_BY_DRAW,    /* and at each draw as well, which is too fine to add up to a pass's time */
   PROBE_KIND_COUNT,
};

/* The swap that waits for a frame's rendering may come this many frames later. */
#define FRAMES_IN_FLIGHT 2

/* Whether two usual durations of a frame are far enough apart to be of different scenes. */
static inline bool
is_another_pace(double a, double b)
{
   return MAX2(a, b) >= 2 * MIN2(a, b) && MAX2(a, b) - MIN2(a, b) >= NS_PER_MS;
}

/* A program's hash, as its name. */
#define PROGRAM_HASH_BITS 48
#define PROGRAM_HASH_FORMAT "%012llx"

#define MAX_SOURCE_SIZE (16 << 20)

/* MESSAGE_PROGRAM_SOURCE has a piece of the source, and MESSAGE_PROGRAM_NAME a name for it. */
struct program_message {
   struct message header;
   uint32_t offset; /* of the piece */
   alignas(8) uint64_t hash;
   uint32_t size; /* of the whole source */
   char text[];
};

#endif
