/* SPDX-License-Identifier: MIT */

/* The blocks' performance counters: which event each is set to count, and what it then reads. */

#pragma once

#include "call.h"

#define MAX_ENGINES 8
#define MAX_INSTANCES 32
#define MAX_SLOTS 16
#define BLOCK_COUNT 11

/* radeonsi sets the counters up again in every submission, so this lasts for one. */
struct counter_state {
   uint32_t index;       /* GRBM_GFX_INDEX, which says whose registers are meant */
   uint64_t draws;       /* since counting started */
   uint64_t largest_mib; /* of the submission's buffers */

   /* The event plus 1, or 0 for a counter that is not set up. */
   uint16_t selects[BLOCK_COUNT][MAX_SLOTS][MAX_ENGINES][MAX_INSTANCES];
};

/* Turns "sq.4" into a target's item. */
bool event_parse(const char *name, uint64_t *item);

/* Registers are given by their byte address. Unknown ones are ignored, and read as 0. */
void events_write_register(struct call *call, struct counter_state *state, uint32_t address,
                           uint32_t value);
uint64_t events_read_counter(struct call *call, const struct counter_state *state,
                             uint32_t address);
