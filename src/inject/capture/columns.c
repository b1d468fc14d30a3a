/* SPDX-License-Identifier: MIT */
#include "inject/capture/columns.h"

#include <glperfmon/frontend.h>

#include "core/choice.h"
#include "inject/capture/collectors.h"
#include "inject/capture/tallies.h"
#include "util/atom.h"
#include "util/log.h"
#include "util/quirks.h"
#include "util/text.h"

#define MAX_GROUP_LENGTH 31

static const char *const window_backend_names[] = {"software", "api",    "drm",    "itt",
                                                   "opencl",   "amdgpu", "derived"};

/* Timestamps count the time that a GPU stood idle, and these do not. So where the kernel has one,
 * it joins the default counters. */
#define ENGINE_TIMES                                                                               \
   "engine-gfx-time engine-render-time engine-gpu-time engine-fragment-time "                      \
   "engine-vertex-tiler-time engine-bin-time engine-compute-time"
static bool wants_engine_times;

/* It never moves, so the child of a fork finds it whole. */
static struct column all_columns[MAX_COLUMNS];
static ARRAY(struct column) columns = {all_columns, 0, MAX_COLUMNS};

unsigned
columns_count(void)
{
   return columns.count;
}

const struct column *
columns_get(unsigned index)
{
   return &columns.items[index];
}

int
columns_find(const char *name)
{
   int index = (int)columns.count;

   while (--index >= 0 && strcmp(columns.items[index].strings[COUNTER_NAME], name) != 0)
      continue;
   return index;
}

const struct glperfmon_backend *const *
columns_window_backends(void)
{
   static const struct glperfmon_backend *backends[ARRAY_SIZE(window_backend_names) + 1];

   for (unsigned i = 0, count = 0; i < ARRAY_SIZE(window_backend_names); i++)
      count += (backends[count] = glperfmon_builtin_backend(window_backend_names[i])) != NULL;
   return backends;
}

static bool
window_can_measure(struct catalog *catalog, struct counter_id id)
{
   const struct source *source = catalog->groups.items[id.group].source;
   const struct glperfmon_backend *const *backend = columns_window_backends();
   struct glperfmon_query_info info;

   while (*backend && *backend != source->backend)
      backend++;
   catalog_describe(catalog, id, &info);

   bool can = *backend != NULL;
   for (const char *const *input = info.inputs; can && input && *input; input++)
      can = catalog_find_input(catalog, source, *input, &id) && window_can_measure(catalog, id);
   return can;
}

static enum column_scope
scope_of(const struct column *column, const struct group *group)
{
   if (!column->is_windows || column->tally >= 0)
      return COLUMN_OF_CONTEXT;

   /* The group cpu mixes the thread's counters with these. */
   return group->info.scope == GLPERFMON_SCOPE_PROCESS ||
                text_has_word("wall-time process-time resident-memory persistent-map-bytes",
                              column->strings[COUNTER_NAME])
             ? COLUMN_OF_PROCESS
             : COLUMN_OF_THREAD;
}

/* A backend's strings go with its context, and a column outlives that. */
static const char *
keep(const char *text)
{
   char *copy = atom_allocate(strnlen(text ? text : "", MAX_STRING_LENGTH) + 1);

   if (copy)
      text_append(copy, text, MAX_STRING_LENGTH);
   return copy ? copy : "";
}

/* -1 if there is no room. */
static int
find_or_add_column(struct catalog *catalog, struct counter_id id)
{
   bool is_windows = window_can_measure(catalog, id);
   const struct group *group = &catalog->groups.items[id.group];
   struct glperfmon_query_info info;

   catalog_describe(catalog, id, &info);

   int index = columns_find(info.name);
   if (index >= 0)
      return index;
   if (columns.count == MAX_COLUMNS) {
      log_once("recording only the first %d counters", MAX_COLUMNS);
      return -1;
   }

   struct column column = {
      .strings = {[COUNTER_NAME] = keep(info.name),
                  [COUNTER_GROUP] = keep(group->info.name),
                  [COUNTER_UNIT] = keep(info.unit),
                  [COUNTER_DESCRIPTION] = keep(info.description)},
      .tally = is_windows ? tally_index(info.name) : -1,
      .value_type = info.type,
      .result_type = info.result_type,
      .backend = group->source->backend,
      .is_windows = is_windows,
   };
   column.scope = scope_of(&column, group);
   column.traits = (info.result_type != GLPERFMON_RESULT_CUMULATIVE ? TRAIT_DOES_NOT_ADD_UP : 0) |
                   (column.scope == COLUMN_OF_THREAD ? TRAIT_OF_THREAD : 0) |
                   (text_has_word("ns us", column.strings[COUNTER_UNIT]) ||
                          group->info.scope == GLPERFMON_SCOPE_PROCESS
                       ? TRAIT_RUNS_WITH_THE_CLOCK
                       : 0);
   columns.items[columns.count] = column;
   return (int)columns.count++;
}

int
choose_context_columns(struct series *slices, unsigned quirks)
{
   bool is_default = !session_request()->has_own_counters;
   int gpu_time = -1;
   struct selection chosen = {0};
   struct selection_cursor cursor = {0};
   struct counter_id id;

   choice_resolve(slices->catalog, session_request()->patterns, &chosen);
   for (unsigned i = 0; is_default && i < collectors_count(); i++) {
      char patterns[MAX_GROUP_LENGTH + 2] = "";

      text_append(patterns, collectors_group(i), MAX_GROUP_LENGTH);
      choice_resolve(slices->catalog, patterns, &chosen);
   }

   while (selection_next(&chosen, &cursor, &id)) {
      const char *name = catalog_counter(slices->catalog, id)->name;
      bool is_gpu_time = strcmp(name, "gpu-time") == 0;
      bool is_costly = quirks & QUIRK_COSTLY_VERTEX_COUNT && strcmp(name, "ia-vertices") == 0;
      int index = is_default && is_costly ? -1 : find_or_add_column(slices->catalog, id);

      /* A software renderer's gpu-time comes from busy_time.c. */
      if (index >= 0 && !columns.items[index].is_windows &&
          !(is_gpu_time && quirks & QUIRK_SOFTWARE))
         series_add_column(slices, id, index, columns.items[index].traits);
      if (is_gpu_time)
         gpu_time = index;
   }
   selection_finish(&chosen);
   wants_engine_times |= is_default && gpu_time >= 0 && !(quirks & QUIRK_SOFTWARE);
   return gpu_time;
}

static void
add_if_engine_time(const struct catalog_entry *entry, void *frames)
{
   if (!entry->query.unavailable && text_has_word(ENGINE_TIMES, entry->query.name))
      find_or_add_column(((struct series *)frames)->catalog, entry->id);
}

static void
add_if_listed(const struct catalog_entry *entry, void *frames)
{
   int index = entry->query.unavailable ? -1 : columns_find(entry->query.name);

   if (index >= 0 && columns.items[index].is_windows)
      series_add_column(frames, entry->id, index, columns.items[index].traits);
}

static void
add_if_asked_for(const struct catalog_entry *entry, void *frames)
{
   foreach_pattern (pattern, session_request()->patterns) {
      if (!entry->query.unavailable &&
          pattern_matches(pattern, entry->group.name, entry->query.name))
         find_or_add_column(((struct series *)frames)->catalog, entry->id);
   }
}

/* A backend is opened only if it, or one that comes after it, has a column. */
void
choose_window_columns(struct series *frames)
{
   struct listing *end = frames->catalog->listings.items;

   array_foreach (listing, &frames->catalog->listings) {
      /* A backend such as drm finds new counters as it measures, so no context learns of them. */
      if (listing->num_examined && listing->num_examined < source_num_queries(&listing->source))
         catalog_visit_listing(frames->catalog, listing, add_if_asked_for, frames);
      if (wants_engine_times && strcmp(listing->source.backend->name, "drm") == 0)
         catalog_visit_listing(frames->catalog, listing, add_if_engine_time, frames);
      array_foreach (column, &columns) {
         if (column->is_windows && column->backend == listing->source.backend)
            end = listing + 1;
      }
   }
   for (struct listing *listing = frames->catalog->listings.items; listing < end; listing++)
      catalog_visit_listing(frames->catalog, listing, add_if_listed, frames);
}

static void
add_users_pass_columns(struct series *passes)
{
   foreach_pattern (pattern, session_request()->patterns) {
      char alone[MAX_PATTERN_LENGTH + 2] = "";
      struct selection_cursor cursor = {0};
      struct selection found = {0};
      struct counter_id id;

      if (!pattern_is_for_passes(pattern))
         continue;

      text_append(alone, pattern, MAX_PATTERN_LENGTH);
      choice_resolve(passes->catalog, alone, &found);
      while (selection_next(&found, &cursor, &id)) {
         int index = columns_find(catalog_counter(passes->catalog, id)->name);

         if (index >= 0)
            series_add_column(passes, id, PASS_FIGURE_COUNT + index, 0);
      }
      selection_finish(&found);
   }
}

/* Draws are free to count. GL queries are not, so a pass has those only if frames do. */
void
choose_pass_columns(struct series *passes, struct series *slices, enum detail detail)
{
   for (enum pass_figure figure = 0; figure < PASS_FIGURE_COUNT; figure++) {
      char patterns[MAX_GROUP_LENGTH + 2] = "";
      struct selection found = {0};
      struct counter_id id;
      enum detail least = figure == PASS_FIGURE_DRAWS      ? DETAIL_DRAWS
                          : figure == PASS_FIGURE_GPU_TIME ? DETAIL_TIME
                                                           : DETAIL_COUNTS;

      if (!pass_figures[figure].counter || detail < least)
         continue;

      text_append(patterns, pass_figures[figure].counter, MAX_GROUP_LENGTH);
      choice_resolve(slices->catalog, patterns, &found);
      if (selection_next(&found, &(struct selection_cursor){0}, &id) &&
          (figure == PASS_FIGURE_DRAWS || selection_has(&slices->selection, id)))
         series_add_column(passes, id, figure, 0);
      selection_finish(&found);
   }
   if (detail == DETAIL_COUNTS || detail == DETAIL_TIME)
      add_users_pass_columns(passes);
}
