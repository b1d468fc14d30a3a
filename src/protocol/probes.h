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

/* A scene whose frames take this many times as long, or as short, needs probes of its own. */
#define NEW_SCENE_RATIO 2

/* Whether two usual durations of a frame are that ratio apart, and by enough to matter. */
static inline bool
paces_differ(double a, double b, double ratio)
{
   return MAX2(a, b) >= ratio * MIN2(a, b) && MAX2(a, b) - MIN2(a, b) >= NS_PER_MS;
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
