/* SPDX-License-Identifier: MIT */
#include "util/pattern.h"

#include <fnmatch.h>
#include <string.h>

bool
pattern_matches(const char *pattern, const char *group, const char *counter)
{
   return fnmatch(pattern, counter, FNM_CASEFOLD) == 0 ||
          fnmatch(pattern, group, FNM_CASEFOLD) == 0;
}

bool
pattern_is_glob(const char *pattern)
{
   return strpbrk(pattern, "*?[") != NULL;
}
