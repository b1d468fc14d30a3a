/* SPDX-License-Identifier: MIT */
#include "core/choice.h"

struct search {
   const char *patterns;
   struct selection *selection;
   bool matched[MAX_PATTERNS_SIZE / 2];
};

static void
consider(const struct catalog_entry *entry, void *data)
{
   struct search *search = data;
   bool *matched = search->matched;
   bool wanted = false;

   if (entry->fault)
      return;

   foreach_pattern (pattern, search->patterns) {
      if (pattern_matches(pattern, entry->group.name, entry->query.name))
         wanted = *matched = true;
      matched++;
   }
   if (wanted && !entry->query.unavailable)
      selection_change(search->selection, true, entry->id.group, &entry->id.counter, 1);
}

bool
choice_resolve(struct catalog *catalog, const char *patterns, struct selection *selection)
{
   struct search search = {patterns, selection};

   array_foreach (listing, &catalog->listings) {
      const bool *matched = search.matched;
      bool is_settled = true;

      catalog_visit_listing(catalog, listing, consider, &search);
      foreach_pattern (pattern, patterns)
         is_settled &= *matched++ && !pattern_is_glob(pattern);
      if (is_settled)
         return true;
   }
   return false;
}
