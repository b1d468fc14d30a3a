/* SPDX-License-Identifier: MIT */
#include "command/launch/selection.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <glperfmon/frontend.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/support/fail.h"
#include "command/support/headless.h"
#include "core/choice.h"
#include "protocol/messages.h"
#include "util/log.h"
#include "util/pattern.h"
#include "util/text.h"

#define NUM_SUGGESTIONS 3

/* This close to one of our names, a word is a slip and not a name of the program's own. */
#define MAX_SLIP 2

void
patterns_add(char patterns[MAX_PATTERNS_SIZE], const char *list)
{
   char *copy = must_allocate(strdup(list)), *rest = copy, *end = patterns;

   while (*end)
      end += strlen(end) + 1;

   const char *start = end;
   bool is_for_passes = false;

   for (char *item; (item = strsep(&rest, ",\n"));) {
      size_t length = strlen(item = text_trim(item));

      if (length > MAX_PATTERN_LENGTH)
         fail("a counter's name is longer than the limit of %d bytes", MAX_PATTERN_LENGTH);
      if (end + length + 2 > patterns + MAX_PATTERNS_SIZE)
         fail("the list of counters is longer than the limit of %d bytes", MAX_PATTERNS_SIZE - 2);
      if (length && !pattern_without_prefix(item)[0])
         fail("'%s' needs a counter after it", item);
      is_for_passes |= pattern_is_for_passes(item);
      if (length)
         end = stpcpy(end, item) + 1;
   }
   free(copy);
   if (end == start)
      fail("-e names no counter");

   /* Only with it is work outside debug groups split into passes. */
   if (is_for_passes)
      patterns_add(patterns, "gpu-time");
}

static int
folded(char c)
{
   return c == '_' || c == ' ' ? '-' : tolower((unsigned char)c);
}

static unsigned
edit_distance(const char *pattern, const char *name)
{
   unsigned row[MAX_PATTERN_LENGTH + 1];
   size_t length = strlen(pattern);

   for (size_t i = 0; i <= length; i++)
      row[i] = i;
   for (; *name; name++) {
      unsigned diagonal = row[0]++;

      for (size_t i = 1; i <= length; i++) {
         unsigned changed = diagonal + (folded(pattern[i - 1]) != folded(*name));

         diagonal = row[i];
         row[i] = MIN2(changed, MIN2(row[i], row[i - 1]) + 1);
      }
   }
   return row[length];
}

struct search {
   const char *pattern;
   bool found;
   bool is_slip;
   struct suggestion {
      const char *name;
      unsigned distance;
   } nearest[NUM_SUGGESTIONS];
};

static void
suggest(struct search *search, const char *name)
{
   struct suggestion next = {name, edit_distance(search->pattern, name)};

   search->is_slip |= next.distance <= MIN2(MAX_SLIP, strlen(name) / 4) && !strpbrk(name, "._");

   /* Part of a name is a good guess at it. */
   if (strlen(search->pattern) >= 3 && strcasestr(name, search->pattern))
      next.distance = MIN2(next.distance, MAX_SLIP);

   for (struct suggestion *kept = search->nearest;
        kept < search->nearest + NUM_SUGGESTIONS && next.name; kept++) {
      if (kept->name && strcmp(kept->name, next.name) == 0)
         return;
      if (!kept->name || next.distance < kept->distance) {
         struct suggestion displaced = *kept;

         *kept = next;
         next = displaced;
      }
   }
}

static void
look_for_match(const struct catalog_entry *entry, void *data)
{
   struct search *search = data;

   /* A '*' in a name stands for a part that only the running backend knows. */
   search->found =
      search->found ||
      (!entry->fault && (pattern_matches(search->pattern, entry->group.name, entry->query.name) ||
                         fnmatch(entry->query.name, search->pattern, FNM_CASEFOLD) == 0));
}

static void
look_for_nearest(const struct catalog_entry *entry, void *data)
{
   if (!entry->fault) {
      suggest(data, entry->query.name);
      suggest(data, entry->group.name);
   }
}

/* ITT's counters are DOMAIN.NAME, and most drivers spell theirs like SQ_004. */
static bool
looks_like_a_programs_own(const char *pattern)
{
   bool is_capitals = true;

   for (const char *c = pattern; *c; c++)
      is_capitals &= !islower((unsigned char)*c) && *c != '-';
   return is_capitals || strpbrk(pattern, "._");
}

static void
require_known(struct catalog *catalog, const char *pattern)
{
   struct search search = {pattern};

   catalog_visit(catalog, look_for_match, &search);
   if (search.found)
      return;

   catalog_visit(catalog, look_for_nearest, &search);
   if (search.is_slip || !looks_like_a_programs_own(pattern))
      fail("there is no counter '%s'; the nearest are %s, %s and %s", pattern,
           search.nearest[0].name, search.nearest[1].name, search.nearest[2].name);
}

/* Returns whether that settles it, as it always does with `is_last_word`. */
static bool
check_against(const struct glperfmon_host *host, const char *patterns, bool is_last_word)
{
   struct selection selection = {0};
   struct catalog catalog;

   must_succeed(catalog_init(&catalog, glperfmon_default_backends(), host));

   bool is_settled = choice_resolve(&catalog, patterns, &selection);
   foreach_pattern (pattern, patterns) {
      if (is_last_word)
         require_known(&catalog, pattern_without_prefix(pattern));
   }
   if (selection_count(&selection) > MAX_COLUMNS)
      fail("%u counters are more than the limit of %d", selection_count(&selection), MAX_COLUMNS);

   selection_finish(&selection);
   catalog_lose(&catalog);
   catalog_finish(&catalog);
   return is_settled || is_last_word;
}

/* In a child, so that the driver and plug-ins do not stay in the command for the whole run. */
void
patterns_check(const char *patterns)
{
   sighandler_t inherited = signal(SIGCHLD, SIG_DFL);
   pid_t child = fork();
   int status = 0;

   if (child == 0) {
      struct glperfmon_host host;

      /* Starting a driver takes long, and most names need none. */
      if (!check_against(NULL, patterns, false)) {
         headless_start(false, &host);
         check_against(&host, patterns, true);
      }
      _exit(0);
   }

   if (child < 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
      fail("cannot check the counters: %m");
   if (WIFEXITED(status) && WEXITSTATUS(status) == STATUS_BAD_INPUT)
      exit(STATUS_BAD_INPUT);
   signal(SIGCHLD, inherited);
}

void
patterns_report_unseen(const char *patterns, const struct reader *reader)
{
   foreach_pattern (pattern, patterns) {
      bool seen = false;

      array_foreach (counter, &reader->counters)
         seen |= pattern_matches(pattern, counter->group, counter->name);
      if (!seen)
         log_line("'%s' was never seen: no context had it; `glperfmon list` may say why", pattern);
   }
}
