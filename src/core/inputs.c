/* SPDX-License-Identifier: MIT */
#include "core/inputs.h"

static bool
add_with_inputs(struct catalog *catalog, struct selection *needed, struct counter_id id)
{
   const struct source *source = catalog->groups.items[id.group].source;
   struct glperfmon_query_info info;

   catalog_describe(catalog, id, &info);
   if (!selection_change(needed, true, id.group, &id.counter, 1))
      return false;

   for (const char *const *name = info.inputs; name && *name; name++) {
      struct counter_id input;

      if (!catalog_find_input(catalog, source, *name, &input))
         return false;
      if (!selection_has(needed, input) && !add_with_inputs(catalog, needed, input))
         return false;
   }
   return true;
}

bool
inputs_add(struct catalog *catalog, const struct selection *selection, struct selection *needed)
{
   struct selection_cursor cursor = {0};
   struct counter_id id;

   while (selection_next(selection, &cursor, &id)) {
      if (!add_with_inputs(catalog, needed, id))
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
