/* SPDX-License-Identifier: MIT */

/* Turns the user's patterns into counters of one context. */
#ifndef CORE_CHOICE_H
#define CORE_CHOICE_H

#include "core/selection.h"
#include "util/pattern.h"

/* Adds the listed counters that match to `selection`. Once every pattern has matched and none is a
 * glob, no more backends are opened. Returns whether that happened. */
bool choice_resolve(struct catalog *catalog, const char *patterns, struct selection *selection);

#endif
