/* SPDX-License-Identifier: MIT */

/* A context's passes: its debug groups and markers. */
#ifndef INJECT_CAPTURE_PASSES_H
#define INJECT_CAPTURE_PASSES_H

#include "inject/capture/series.h"
#include "util/fast_clock.h"

struct capture;

/* KHR_debug's groups and EXT_debug_marker's nest together, but each pops only its own. */
enum pass_kind {
   PASS_GROUP,
   PASS_MARKER,
   PASS_KIND_COUNT,
};

struct passes {
   struct series series;
   struct fast_clock clock;
   ARRAY(struct open_pass) open;
   unsigned num_too_deep[PASS_KIND_COUNT];
   uint64_t count;
};

/* The context must be lost. */
void capture_finish_passes(struct passes *passes);

/* The name ends at a terminator or after `max_length` bytes. */
void capture_push_pass(struct capture *capture, enum pass_kind kind, const char *name,
                       size_t max_length);
void capture_pop_pass(struct capture *capture, enum pass_kind kind);

#endif
