/* SPDX-License-Identifier: MIT */

/* A context's passes: its debug groups and markers, and outside those an automatic pass for each
 * run of commands with one render target. */
#ifndef INJECT_CAPTURE_PASSES_H
#define INJECT_CAPTURE_PASSES_H

#include "inject/capture/stretch.h"

/* KHR_debug's groups and EXT_debug_marker's nest together, but each pops only its own. */
enum group_kind {
   PASS_GROUP,
   PASS_MARKER,
   GROUP_KIND_COUNT,
};

struct automatic_pass {
   struct stretch stretch;
   const char *name; /* it lasts until passes_are_idle() */
   uint64_t cpu_time;
};

struct passes {
   ARRAY(struct open_group) groups;
   unsigned num_too_deep[GROUP_KIND_COUNT];
   uint64_t count;

   struct automatic_pass automatic;   /* the open one, if it has a window */
   ARRAY(struct automatic_pass) held; /* until it is known whether their frames were slow */
};

/* The context must be lost. */
void capture_finish_passes(struct passes *passes);

/* Has the open passes give up the values of one backend, and returns whether any had it. */
bool passes_yield(struct passes *passes, const struct glperfmon_backend *backend);

/* The name ends at a terminator or after `max_length` bytes. */
void capture_push_pass(struct capture *capture, enum group_kind kind, const char *name,
                       size_t max_length);
void capture_pop_pass(struct capture *capture, enum group_kind kind);

/* The name of the innermost group if it began in this frame, or else NULL. */
const char *passes_group_in(const struct passes *passes, const struct window *window,
                            uint64_t frame);

void passes_begin_automatic(struct capture *capture, const char *name);

/* Writes it if its frame is a probe, and holds it otherwise. */
void passes_end_automatic(struct capture *capture);

/* Writes the held passes of slow frames, and drops those that no slow frame has followed. If the
 * user gave counters to passes, it writes them all. */
void passes_release_held(struct capture *capture);

static inline bool
passes_are_idle(const struct passes *passes)
{
   return !passes->automatic.stretch.window && !passes->held.count;
}

#endif
