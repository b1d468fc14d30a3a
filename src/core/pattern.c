/* SPDX-License-Identifier: MIT */
#include "core/pattern.h"

#include <fnmatch.h>

bool
pattern_matches(const char *pattern, const char *group, const char *counter)
{
   return fnmatch(pattern, counter, FNM_CASEFOLD) == 0 ||
          fnmatch(pattern, group, FNM_CASEFOLD) == 0;
}
