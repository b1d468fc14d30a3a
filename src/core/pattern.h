/* SPDX-License-Identifier: MIT */
#ifndef CORE_PATTERN_H
#define CORE_PATTERN_H

#include <stdbool.h>

/* Whether the user means this counter by `pattern`: its name, its group's name or a glob for
 * either, in any letter case. */
bool pattern_matches(const char *pattern, const char *group, const char *counter);

bool pattern_is_glob(const char *pattern);

#endif
