/* SPDX-License-Identifier: MIT */

/* A tally is a running total that the hooks keep for the api counter of the same name. */
#ifndef INJECT_CAPTURE_TALLIES_H
#define INJECT_CAPTURE_TALLIES_H

#include "hooks.h"

/* The bytes that this process has mapped so that it can write them unseen. It is a level and no
 * total, so all contexts share it. */
extern uint64_t persistent_map_bytes;

/* The index of a tally, or -1. */
int tally_index(const char *name);

/* What a host's find_tally() gives for these tallies. */
const uint64_t *tallies_find(const uint64_t *tallies, const char *name);

#endif
