/* SPDX-License-Identifier: MIT */

/* Checks what a backend's screen says of its groups and counters. */
#include <stdlib.h>
#include <string.h>

#include "command/check/contract.h"
#include "command/check/watch.h"
#include "command/subcommand.h"

#define MAX_NAME_LENGTH 63
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

struct name {
   const char *text;
   const struct source *source;
};

struct names {
   const char *kind;
   ARRAY(struct name) list;
};

struct census {
   const struct source *source;
   unsigned num_seen;
   unsigned num_listed;
};

/* Dots and underscores are for the parts that come from a kernel or a program. An unavailable
 * counter may have a '*' in place of such a part. */
static bool
is_well_formed(const char *name, bool available)
{
   const char *allowed = available ? LETTERS "0123456789-._" : LETTERS "0123456789-._*";
   size_t length = strspn(name, allowed);

   return strchr(LETTERS, name[0]) && !name[length] && length <= MAX_NAME_LENGTH;
}

static void
add_name(const struct subject *subject, struct names *names, struct name name, bool available)
{
   must_succeed(array_push(&names->list, name));
   if (name.source == subject->source && !is_well_formed(name.text, available)) {
      watch_fault("the %s name '%s' is not lower case with dashes, in at most %d characters",
                  names->kind, name.text, MAX_NAME_LENGTH);
   }
}

static int
compare_names(const void *left, const void *right)
{
   const struct name *a = left, *b = right;
   int order = strcasecmp(a->text, b->text);

   return order ? order : COMPARE(a->source, b->source);
}

static void
check_unique(const struct subject *subject, struct names *names)
{
   struct name *sorted = names->list.items;

   if (sorted)
      qsort(sorted, names->list.count, sizeof(*sorted), compare_names);
   for (uint32_t i = 1; i < names->list.count; i++) {
      if (sorted[i].source == subject->source &&
          strcasecmp(sorted[i].text, sorted[i - 1].text) == 0) {
         watch_fault("the %s name '%s' is already used by the backend %s", names->kind,
                     sorted[i].text, sorted[i - 1].source->backend->name);
      }
   }
}

/* Several backends may each define a metric for their own GPUs. */
static bool
is_for_other_gpus(const struct source *source, const struct glperfmon_query_info *query)
{
   return !query->formula && !source->backend->create_batch_query;
}

static void
check_names(const struct subject *subject)
{
   struct names groups = {.kind = "group"}, counters = {.kind = "counter"};

   array_foreach (listing, &subject->catalog->listings) {
      struct source *source = &listing->source;
      struct glperfmon_query_group_info group;
      struct glperfmon_query_info query;

      watch_step("asking the backend %s how much it has", source->backend->name);
      if (!source_open(source, &subject->catalog->host))
         continue;

      unsigned num_groups = source_num_groups(source), num_queries = source_num_queries(source);
      for (unsigned i = 0; i < num_groups; i++) {
         watch_step("describing group %u", i);
         if (!source_describe_group(source, i, &group))
            add_name(subject, &groups, (struct name){group.name, source}, true);
      }
      for (unsigned i = 0; i < num_queries; i++) {
         watch_step("describing counter %u", i);
         if (!source_describe_query(source, i, &query) && !is_for_other_gpus(source, &query))
            add_name(subject, &counters, (struct name){query.name, source}, !query.unavailable);
      }
   }

   check_unique(subject, &groups);
   check_unique(subject, &counters);
   free(groups.list.items);
   free(counters.list.items);
}

/* The count is read again afterwards, because it may have grown. */
static void
check_bad_indices(const struct source *source)
{
   struct glperfmon_query_group_info group = {0};
   struct glperfmon_query_info query = {0};

   watch_step("describing a group past its last");
   unsigned index = source_num_groups(source);
   if (source->backend->get_driver_query_group_info(source->screen, index, &group) &&
       index >= source_num_groups(source))
      watch_fault("get_driver_query_group_info accepts the bad index %u", index);

   watch_step("describing a counter past its last");
   index = source_num_queries(source);
   if (source->backend->get_driver_query_info(source->screen, index, &query) &&
       index >= source_num_queries(source))
      watch_fault("get_driver_query_info accepts the bad index %u", index);
}

static void
visit_entry(const struct catalog_entry *entry, void *data)
{
   struct census *census = data;

   if (entry->source != census->source)
      return;

   if (entry->fault) {
      watch_fault("counter %u (%s): %s", census->num_seen,
                  entry->query.name ? entry->query.name : "no name", entry->fault);
   }
   census->num_seen++;
   census->num_listed += !entry->query.unavailable;
}

void
check_descriptions(const struct subject *subject)
{
   struct census census = {.source = subject->source};

   if (!subject->is_driver)
      check_names(subject);
   check_bad_indices(subject->source);

   watch_step("listing its counters");
   catalog_visit(subject->catalog, visit_entry, &census);
   watch_note("%u of its %u counters can be counted here", census.num_listed, census.num_seen);
}
