/* SPDX-License-Identifier: MIT */
#include "util/pattern.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#define PASS_PREFIX "pass:"

bool
pattern_matches(const char *pattern, const char *group, const char *counter)
{
   pattern = pattern_without_prefix(pattern);
   return fnmatch(pattern, counter, FNM_CASEFOLD) == 0 ||
          fnmatch(pattern, group, FNM_CASEFOLD) == 0;
}

bool
pattern_is_glob(const char *pattern)
{
   return strpbrk(pattern, "*?[") != NULL;
}

bool
pattern_is_for_passes(const char *pattern)
{
   return strncasecmp(pattern, PASS_PREFIX, strlen(PASS_PREFIX)) == 0;
}

const char *
pattern_without_prefix(const char *pattern)
{
   if (!pattern_is_for_passes(pattern))
      return pattern;

   pattern += strlen(PASS_PREFIX);
   return pattern + strspn(pattern, " ");
}
