/* SPDX-License-Identifier: MIT */
#include "inject/capture/columns.h"

#include "core/choice.h"
#include "core/inputs.h"
#include "inject/capture/collectors.h"
#include "util/log.h"
#include "util/text.h"

#define MAX_GROUP_LENGTH 31

/* The command has refused a selection that does not fit its own GPU; this one may differ. */
static void
drop_crowded_groups(struct catalog *catalog, struct selection *selection)
{
   const struct group *crowded;

   while ((crowded = inputs_find_crowded_group(catalog, selection))) {
      uint32_t id = crowded - catalog->groups.items, before = selection_count(selection);

      log_once("not recording the group %s: at most %u of its counters can be active",
               crowded->info.name, group_max_active(crowded));
      for (uint32_t counter = 0; counter < crowded->counters.count; counter++)
         selection_change(selection, false, id, &counter, 1);

      /* Then it is formulas that need too many. */
      if (selection_count(selection) == before)
         selection->words.count = 0;
   }
}

void
choose_frame_columns(struct series *frames)
{
   struct selection chosen = {0};
   struct selection_cursor cursor = {0};
   struct counter_id id;

   choice_resolve(frames->catalog, session_request()->patterns, &chosen);
   for (unsigned i = 0; !session_request()->has_own_counters && i < collectors_count(); i++) {
      char patterns[MAX_GROUP_LENGTH + 2] = "";

      text_append(patterns, collectors_group(i), MAX_GROUP_LENGTH);
      choice_resolve(frames->catalog, patterns, &chosen);
   }
   drop_crowded_groups(frames->catalog, &chosen);

   while (selection_next(&chosen, &cursor, &id)) {
      if (selection_has(&frames->selection, id))
         continue;
      if (frames->columns.count == MAX_COLUMNS)
         log_once("recording only the first %d counters", MAX_COLUMNS);
      else
         series_add_column(frames, id);
   }
   selection_finish(&chosen);
}

/* Draws are free to count. GL queries are not, so a pass has those only if frames do. */
void
choose_pass_columns(struct series *passes, struct series *frames)
{
   static const char *const names[PASS_COLUMN_COUNT] = {
      [PASS_GPU_TIME] = "gpu-time\0",
      [PASS_DRAWS] = "draw-calls\0",
      [PASS_VERTICES] = "ia-vertices\0",
   };
   bool ok = true;

   for (unsigned column = 0; ok && column < PASS_COLUMN_COUNT; column++) {
      struct selection found = {0};
      struct counter_id id;

      choice_resolve(frames->catalog, names[column], &found);
      bool wanted = selection_next(&found, &(struct selection_cursor){0}, &id) &&
                    (column == PASS_DRAWS || selection_has(&frames->selection, id));
      ok = series_add_column(passes, wanted ? id : NO_COUNTER);
      selection_finish(&found);
   }
}
