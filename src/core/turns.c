/* SPDX-License-Identifier: MIT */
#include "core/turns.h"

#include <stdlib.h>

#include "core/inputs.h"

static bool
modes_agree(const struct catalog *catalog, const struct selection *needed)
{
   struct selection_cursor cursor = {0};
   const struct group *first = NULL;
   struct counter_id id;

   while (selection_next(needed, &cursor, &id)) {
      const struct group *group = &catalog->groups.items[id.group];

      if (!group->info.mode)
         continue;
      if (!first || first->source != group->source)
         first = group;
      if (first->info.mode != group->info.mode)
         return false;
   }
   return true;
}

/* Adds the counter to the turn if there is room. Returns false without memory. */
static bool
offer(struct catalog *catalog, struct turn *turn, struct counter_id id)
{
   struct selection one = {0}, needed;
   bool ok = selection_copy(&needed, &turn->needed) &&
             selection_change(&one, true, id.group, &id.counter, 1) &&
             inputs_add(catalog, &one, &needed);

   /* An empty turn takes any counter, so that each has a place. */
   if (ok && (!turn->chosen.words.count ||
              (!find_crowded_group(catalog, &needed) && modes_agree(catalog, &needed)))) {
      struct selection before = turn->needed;

      ok = selection_change(&turn->chosen, true, id.group, &id.counter, 1);
      turn->needed = needed;
      needed = before;
   }
   selection_finish(&needed);
   selection_finish(&one);
   return ok;
}

static bool
give_first_turn(struct turns *turns, struct catalog *catalog, struct counter_id id)
{
   for (uint32_t i = 0;; i++) {
      if ((i == turns->list.count && !array_push(&turns->list, (struct turn){0})) ||
          !offer(catalog, &turns->list.items[i], id))
         return false;
      if (selection_has(&turns->list.items[i].chosen, id))
         return true;
   }
}

bool
turns_init(struct turns *turns, struct catalog *catalog, const struct selection *selection)
{
   struct selection_cursor cursor = {0};
   struct counter_id id;

   *turns = (struct turns){0};
   bool ok = array_push(&turns->list, (struct turn){0});

   while (ok && selection_next(selection, &cursor, &id))
      ok = give_first_turn(turns, catalog, id);
   array_foreach (turn, &turns->list) {
      for (cursor = (struct selection_cursor){0}; ok && selection_next(selection, &cursor, &id);)
         ok = selection_has(&turn->chosen, id) || offer(catalog, turn, id);
   }

   if (!ok)
      turns_finish(turns);
   return ok;
}

void
turns_finish(struct turns *turns)
{
   array_foreach (turn, &turns->list) {
      selection_finish(&turn->chosen);
      selection_finish(&turn->needed);
   }
   free(turns->list.items);
   *turns = (struct turns){0};
}

/* A round starts at a scrambled place, or a turn would only ever see one side of work that
 * alternates between frames. */
uint32_t
turn_at(uint64_t step, uint32_t count)
{
   uint64_t scrambled = step / count * UINT64_C(0x9e3779b97f4a7c15);

   scrambled = (scrambled ^ scrambled >> 32) * UINT64_C(0x9e3779b97f4a7c15);
   return (step + (scrambled >> 32)) % count;
}
