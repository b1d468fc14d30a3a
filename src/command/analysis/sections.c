/* SPDX-License-Identifier: MIT */
#include "command/analysis/sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"

_Static_assert(PASS_FIGURE_COUNT <= MAX_FIGURES && SPAN_FIGURE_COUNT <= MAX_FIGURES, "they fit");

/* Fewer samples of a function say too little of its time. */
#define MIN_SAMPLES 5

static uint32_t
count_runs(const struct comparison *comparison)
{
   return comparison->num_runs[BASE] + comparison->num_runs[NEW];
}

/* A run that lacks an item has 0 for each figure. */
static struct item *
find_item(struct comparison *comparison, int section, const char *name, const char *domain)
{
   struct item **items = &comparison->sections[section].items, *item;
   char *key;

   must_succeed(asprintf(&key, "%zu %s%s", strlen(name), name, domain ? domain : "") >= 0);
   HASH_FIND_STR(*items, key, item);
   if (item) {
      free(key);
      return item;
   }

   item = must_allocate(malloc(sizeof(*item)));
   *item = (struct item){name, domain, .key = key,
                         .values = must_allocate(
                            calloc(MAX_FIGURES * (size_t)count_runs(comparison), sizeof(double)))};
   HASH_ADD_KEYPTR(hh, *items, key, strlen(key), item);
   must_succeed(hash_added(item));
   return item;
}

static double *
values_of(const struct comparison *comparison, const struct item *item, unsigned figure)
{
   return item->values + (size_t)figure * count_runs(comparison);
}

static void
add_passes(struct comparison *comparison, int section, const struct run *run,
           const struct passes *passes)
{
   for (const struct pass *pass = passes->table; pass; pass = pass->hh.next) {
      struct item *item = find_item(comparison, section, pass->name, NULL);
      bool is_startup = pass_is_startup_only(pass), is_new = !item->figures->name;

      for (enum pass_figure i = 0; i < PASS_FIGURE_COUNT; i++) {
         struct change *figure = &item->figures[i];
         const char *unit = pass_figures[i].unit;

         if (is_new)
            *figure = (struct change){pass_figures[i].name, "", unit,
                                      .basis = is_startup ? BASIS_STARTUP : BASIS_PER_FRAME,
                                      .repeats = strcmp(unit, "ns") != 0 && !pass->is_sampled};
         if (is_startup == (figure->basis == BASIS_STARTUP))
            values_of(comparison, item, i)[run - comparison->runs] =
               pass_total(pass, i, is_startup) /
               (double)(is_startup ? 1 : MAX2(run->num_frames, 1));
      }
   }
}

static void
add_functions(struct comparison *comparison, const struct run *run)
{
   array_foreach (cost, &run->findings.places.profile.costs) {
      const struct function *function = cost->function;
      const char *name = !function ? (cost->owner == OWNER_DRIVER ? "GL driver" : "glperfmon")
                         : function->name   ? function->name
                         : function->module ? basename(function->module)
                                            : "generated code";

      if (cost->num_samples >= MIN_SAMPLES) {
         struct item *item = find_item(comparison, SECTION_FUNCTIONS, name, NULL);

         item->figures[0] = (struct change){"cpu-time", "", "ns"};
         values_of(comparison, item, 0)[run - comparison->runs] += cost->time;
      }
   }
}

static void
add_spans(struct comparison *comparison, int kind, const struct run *run)
{
   array_foreach (span, &run->findings.spans.of_kind[kind]) {
      struct item *item =
         find_item(comparison, SECTION_FIRST_SPANS + kind, span->name, span->domain);
      bool is_new = !item->figures->name;

      for (int i = 0; i < SPAN_FIGURE_COUNT; i++) {
         double *values = values_of(comparison, item, i);

         /* Spans that a run lacks have a count and a total of 0, and no other figure. */
         for (uint32_t other = 0; is_new && i > SPAN_TOTAL && other < count_runs(comparison);
              other++)
            values[other] = NAN;
         item->figures[i] = (struct change){span_figures[i].name, "", span_figures[i].unit,
                                            .repeats = i == SPAN_COUNT};
         values[run - comparison->runs] = span->figures[i];
      }
   }
}

static void
name_sections(struct section *sections)
{
   sections[SECTION_PASSES] = (struct section){"Passes", "pass", "passes", true, PASS_FIGURE_COUNT};
   sections[SECTION_PROGRAMS] =
      (struct section){"Programs", "program", "programs", true, PASS_FIGURE_COUNT};
   sections[SECTION_FUNCTIONS] =
      (struct section){"Functions", "function", "functions", true, 1, {"cpu_time"}};
   for (int i = 0; i < PASS_FIGURE_COUNT; i++)
      sections[SECTION_PASSES].figure_keys[i] = sections[SECTION_PROGRAMS].figure_keys[i] =
         pass_figures[i].key;

   for (int kind = 0; kind < NUM_SPAN_KINDS; kind++) {
      struct section *section = &sections[SECTION_FIRST_SPANS + kind];

      *section = (struct section){span_kinds[kind].title, span_kinds[kind].category,
                                  span_kinds[kind].key, false, span_num_figures(&span_kinds[kind])};
      for (int i = 0; i < SPAN_FIGURE_COUNT; i++)
         section->figure_keys[i] = span_figures[i].key;
   }
}

void
sections_init(struct comparison *comparison)
{
   name_sections(comparison->sections);
   for (uint32_t i = count_runs(comparison); i--;) {
      const struct run *run = &comparison->runs[i];

      add_passes(comparison, SECTION_PASSES, run, &run->findings.passes);
      add_passes(comparison, SECTION_PROGRAMS, run, &run->findings.programs);
      add_functions(comparison, run);
      for (int kind = 0; kind < NUM_SPAN_KINDS; kind++)
         add_spans(comparison, kind, run);
   }

   for (const struct section *section = comparison->sections;
        section < comparison->sections + SECTION_COUNT; section++) {
      for (struct item *item = section->items; item; item = item->hh.next) {
         for (unsigned i = 0; i < section->num_figures; i++)
            comparison_weigh(comparison, &item->figures[i], values_of(comparison, item, i));
      }
   }
}

static void
destroy_item(struct item *item)
{
   free(item->values);
   free(item->key);
   free(item);
}

void
sections_finish(struct comparison *comparison)
{
   for (int i = 0; i < SECTION_COUNT; i++)
      hash_destroy(comparison->sections[i].items, destroy_item);
}
