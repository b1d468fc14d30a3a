/* SPDX-License-Identifier: MIT */
#include "core/inputs.h"

#include <stdlib.h>
#include <string.h>

/* A driver may give a block a group for each engine and instance: TCC, TCC3 or TCC1_3. */
static bool
is_part_of_block(const char *group, const char *block, size_t length)
{
   return strncmp(group, block, length) == 0 &&
          group[length + strspn(group + length, "0123456789_")] == '\0';
}

bool
input_resolve(struct catalog *catalog, const struct source *source, const char *name,
              struct selection *terms)
{
   const char *mark = strchr(name, '#');
   struct counter_id id;
   bool found = false;

   if (!mark) {
      return catalog_find_input(catalog, source, name, &id) &&
             selection_change(terms, true, id.group, &id.counter, 1);
   }

   /* Going by position needs no knowledge of how the driver spells the number. */
   uint32_t event = strtoul(mark + 1, NULL, 10);
   array_foreach (group, &catalog->groups) {
      if (group->source >= source || !is_part_of_block(group->info.name, name, mark - name))
         continue;
      if (event >= group->counters.count ||
          !selection_change(terms, true, group - catalog->groups.items, &event, 1))
         return false;
      found = true;
   }
   return found;
}

static bool
add_with_inputs(struct catalog *catalog, struct selection *needed, struct counter_id id)
{
   const struct source *source = catalog->groups.items[id.group].source;
   struct glperfmon_query_info info;

   catalog_describe(catalog, id, &info);
   if (!selection_change(needed, true, id.group, &id.counter, 1))
      return false;

   struct selection inputs = {0};
   bool ok = true;

   for (const char *const *name = info.inputs; ok && name && *name; name++)
      ok = input_resolve(catalog, source, *name, &inputs);
   ok = ok && inputs_add(catalog, &inputs, needed);
   selection_finish(&inputs);
   return ok;
}

bool
inputs_add(struct catalog *catalog, const struct selection *selection, struct selection *needed)
{
   struct selection_cursor cursor = {0};
   struct counter_id id;

   while (selection_next(selection, &cursor, &id)) {
      if (!selection_has(needed, id) && !add_with_inputs(catalog, needed, id))
         return false;
   }
   return true;
}

const struct group *
find_crowded_group(const struct catalog *catalog, const struct selection *needed)
{
   struct selection_cursor cursor = {0};
   const struct group *previous = NULL;
   struct counter_id id;
   uint32_t count = 0;

   while (selection_next(needed, &cursor, &id)) {
      const struct group *group = &catalog->groups.items[id.group];

      count = group == previous ? count + 1 : 1;
      previous = group;
      if (count > group_max_active(group))
         return group;
   }
   return NULL;
}

const struct group *
inputs_find_crowded_group(struct catalog *catalog, const struct selection *selection)
{
   struct selection needed = {0};
   const struct group *group =
      inputs_add(catalog, selection, &needed) ? find_crowded_group(catalog, &needed) : NULL;

   selection_finish(&needed);
   return group;
}
