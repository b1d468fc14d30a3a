/* SPDX-License-Identifier: MIT */
#ifndef UTIL_PATTERN_H
#define UTIL_PATTERN_H

#include <stdbool.h>
#include <string.h>

/* A list of patterns has each one terminated, and an empty one after the last. */
#define MAX_PATTERNS_SIZE 16384
#define MAX_PATTERN_LENGTH 255

#define foreach_pattern(pattern, patterns)                                                         \
   for (const char *(pattern) = (patterns); *(pattern); (pattern) += strlen(pattern) + 1)

/* Whether the user means this counter by `pattern`: its name, its group's name or a glob for
 * either, in any letter case. */
bool pattern_matches(const char *pattern, const char *group, const char *counter);

bool pattern_is_glob(const char *pattern);

/* "pass:NAME" means what NAME does, and asks for it in each pass as well as in each frame. */
bool pattern_is_for_passes(const char *pattern);
const char *pattern_without_prefix(const char *pattern);

#endif
