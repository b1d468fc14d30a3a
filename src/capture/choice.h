/* SPDX-License-Identifier: MIT */

/* Turns the user's patterns into counters of one context. */
#ifndef CAPTURE_CHOICE_H
#define CAPTURE_CHOICE_H

#include <string.h>

#include "core/selection.h"

#define foreach_pattern(pattern, patterns)                                                         \
   for (const char *(pattern) = (patterns); *(pattern); (pattern) += strlen(pattern) + 1)

/* Adds the listed counters that match to `selection`. Once every pattern has matched and none is a
 * glob, no more backends are opened. Returns whether that happened. */
bool choice_resolve(struct catalog *catalog, const char *patterns, struct selection *selection);

#endif
