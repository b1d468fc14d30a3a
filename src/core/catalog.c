/* SPDX-License-Identifier: MIT */
#include "core/catalog.h"

#include <errno.h>
#include <stdio.h>

#include "core/inputs.h"
#include "util/hash.h"
#include "util/log.h"

#define NOT_LISTED UINT32_MAX

struct name_entry {
   struct counter_id id;
   UT_hash_handle hh;
};

static void
log_to_stderr(const struct glperfmon_host *host, const char *message)
{
   log_once("%s", message);
}

bool
catalog_init(struct catalog *catalog, const struct glperfmon_backend *const *backends,
             const struct glperfmon_host *host)
{
   *catalog = (struct catalog){0};
   if (host)
      memcpy(&catalog->host, host, MIN2(host->size, sizeof(*host)));
   catalog->host.size = sizeof(*host);
   if (!catalog->host.log)
      catalog->host.log = log_to_stderr;

   for (; *backends; backends++) {
      bool usable = (*backends)->version > 0 && (*backends)->version <= GLPERFMON_BACKEND_VERSION &&
                    !backend_missing_member(*backends);

      if (!usable || !array_push(&catalog->listings, (struct listing){.source = {*backends}})) {
         free(catalog->listings.items);
         *catalog = (struct catalog){0};
         errno = usable ? ENOMEM : EINVAL;
         return false;
      }
   }

   array_foreach (listing, &catalog->listings) {
      if (listing->source.backend->eager)
         source_open(&listing->source, &catalog->host);
   }
   return true;
}

void
catalog_finish(struct catalog *catalog)
{
   hash_destroy(catalog->names, free);
   array_foreach (name, &catalog->prefixed_names)
      free(*name);
   array_foreach (group, &catalog->groups)
      free(group->counters.items);
   array_foreach (listing, &catalog->listings) {
      source_close(&listing->source);
      free(listing->group_ids.items);
   }
   free(catalog->prefixed_names.items);
   free(catalog->groups.items);
   free(catalog->listings.items);
}

#define NOTIFY(catalog, hook)                                                                      \
   array_foreach (listing, &(catalog)->listings) {                                                 \
      if (listing->source.context && listing->source.backend->hook)                                \
         listing->source.backend->hook(listing->source.context);                                   \
   }

void
catalog_bind(struct catalog *catalog)
{
   NOTIFY(catalog, context_bind);
}

void
catalog_unbind(struct catalog *catalog)
{
   NOTIFY(catalog, context_unbind);
}

void
catalog_lose(struct catalog *catalog)
{
   NOTIFY(catalog, context_lost);
}

/* Hashes the names of the sources before `end`, as they are first needed. A driver has thousands
 * in capitals, which no well-formed name can clash with, so `is_thorough` says whether to bother.
 */
static bool
index_names(struct catalog *catalog, const struct source *end, bool is_thorough)
{
   array_foreach (group, &catalog->groups) {
      char initial = group->counters.items[0].name[0];

      if (!is_thorough && initial >= 'A' && initial <= 'Z')
         continue;
      for (; group->source < end && group->num_indexed < group->counters.count;
           group->num_indexed++) {
         const char *name = group->counters.items[group->num_indexed].name;
         struct name_entry *entry = malloc(sizeof(*entry));

         if (!entry)
            return false;
         entry->id = (struct counter_id){group - catalog->groups.items, group->num_indexed};
         HASH_ADD_KEYPTR(hh, catalog->names, name, strlen(name), entry);
         if (!hash_added(entry)) {
            free(entry);
            return false;
         }
      }
   }
   return true;
}

static const struct name_entry *
find_name(const struct catalog *catalog, const char *name)
{
   struct name_entry *entry;

   HASH_FIND_STR(catalog->names, name, entry);
   return entry;
}

bool
catalog_find_input(struct catalog *catalog, const struct source *source, const char *name,
                   struct counter_id *id)
{
   const struct name_entry *entry =
      index_names(catalog, source + 1, true) ? find_name(catalog, name) : NULL;

   if (!entry || catalog->groups.items[entry->id.group].source > source)
      return false;
   *id = entry->id;
   return true;
}

/* Says why a derived counter cannot be listed, or returns NULL. */
static const char *
check_inputs(struct catalog *catalog, const struct source *source, const char *const *inputs,
             char *reason, size_t size)
{
   struct selection selection = {0};
   const char *why = NULL;

   for (unsigned i = 0; !why && inputs[i]; i++) {
      if (i == GLPERFMON_MAX_INPUTS) {
         why = "it has too many inputs";
      } else if (!input_resolve(catalog, source, inputs[i], &selection)) {
         snprintf(reason, size, "it needs %s", inputs[i]);
         why = reason;
      }
   }
   if (!why && inputs_find_crowded_group(catalog, &selection))
      why = "its inputs cannot be counted together";

   selection_finish(&selection);
   return why;
}

/* Fills in all of the entry but its id. */
static void
examine(struct catalog *catalog, const struct source *source, unsigned query,
        struct catalog_entry *entry, char *reason, size_t size)
{
   entry->source = source;
   entry->fault = source_describe_query(source, query, &entry->query);
   if (!entry->fault)
      entry->fault = source_describe_group(source, entry->query.group_id, &entry->group);

   if (entry->fault)
      entry->query.unavailable = entry->fault;
   else if (entry->query.inputs && !entry->query.unavailable)
      entry->query.unavailable = check_inputs(catalog, source, entry->query.inputs, reason, size);
}

/* The first backend to use a name keeps it; a later one gets its group as a prefix. */
static const char *
unique_name(struct catalog *catalog, const struct catalog_entry *entry)
{
   const struct name_entry *rival = find_name(catalog, entry->query.name);
   char *name;

   if (!rival || catalog->groups.items[rival->id.group].source == entry->source)
      return entry->query.name;

   if (!array_reserve(&catalog->prefixed_names, 1) ||
       asprintf(&name, "%s.%s", entry->group.name, entry->query.name) < 0)
      return NULL;
   return catalog->prefixed_names.items[catalog->prefixed_names.count++] = name;
}

static bool
add_counter(struct catalog *catalog, struct listing *listing, const struct catalog_entry *entry)
{
   struct counter counter = {.name = unique_name(catalog, entry), .query = listing->num_examined};
   uint32_t *id = &listing->group_ids.items[entry->query.group_id];

   if (!counter.name)
      return false;
   if (*id != NOT_LISTED)
      return array_push(&catalog->groups.items[*id].counters, counter);

   /* A group is listed with its first counter, so that none is ever empty. */
   struct group group = {.info = entry->group, .source = &listing->source};
   if (!array_reserve(&catalog->groups, 1) || !array_push(&group.counters, counter))
      return false;
   *id = catalog->groups.count++;
   catalog->groups.items[*id] = group;
   return true;
}

static void
report_fault(struct catalog *catalog, const struct source *source)
{
   char message[256];

   snprintf(message, sizeof(message),
            "leaving out badly described counters of the backend %s; `glperfmon check` names them",
            source->backend->name);
   catalog->host.log(&catalog->host, message);
}

/* Running out of memory stops it where the next call can go on. */
static bool
update_listing(struct catalog *catalog, struct listing *listing)
{
   struct source *source = &listing->source;

   if (!source_open(source, &catalog->host))
      return true;

   unsigned num_queries = source_num_queries(source);
   if (listing->num_examined >= num_queries)
      return true;

   for (unsigned num_groups = source_num_groups(source); listing->group_ids.count < num_groups;) {
      if (!array_push(&listing->group_ids, NOT_LISTED))
         return false;
   }

   for (bool has_index = false; listing->num_examined < num_queries; listing->num_examined++) {
      struct catalog_entry entry;
      char reason[128];

      examine(catalog, source, listing->num_examined, &entry, reason, sizeof(reason));
      if (entry.fault || entry.query.group_id >= listing->group_ids.count) {
         report_fault(catalog, source);
      } else if (!entry.query.unavailable) {
         /* Only backends of formulas come after the driver, and they may list nothing. */
         has_index =
            has_index || index_names(catalog, source, source->backend->create_batch_query != NULL);
         if (!has_index || !add_counter(catalog, listing, &entry))
            return false;
      }
   }
   return true;
}

struct group *
catalog_updated_group(struct catalog *catalog, uint32_t id)
{
   array_foreach (listing, &catalog->listings) {
      if (id < catalog->groups.count && catalog->groups.items[id].source < &listing->source)
         break;
      if (!update_listing(catalog, listing))
         break;
   }
   return id < catalog->groups.count ? &catalog->groups.items[id] : NULL;
}

void
catalog_update(struct catalog *catalog)
{
   catalog_updated_group(catalog, NOT_LISTED);
}

bool
catalog_lead_with(struct catalog *catalog, const struct glperfmon_backend *backend)
{
   array_foreach (listing, &catalog->listings) {
      struct source *source = &listing->source;

      if (source->backend != backend || !source_open(source, &catalog->host) ||
          !source_num_queries(source))
         continue;

      catalog_update(catalog);
      if (listing->num_examined < source_num_queries(source))
         return false;

      array_foreach (group, &catalog->groups) {
         if (group->source == source && !catalog->num_leading++)
            catalog->first_leading = group - catalog->groups.items;
      }
      break;
   }
   return true;
}

void
catalog_describe(const struct catalog *catalog, struct counter_id id,
                 struct glperfmon_query_info *info)
{
   const struct counter *counter = catalog_counter(catalog, id);

   source_describe_query(catalog->groups.items[id.group].source, counter->query, info);
   info->name = counter->name;
}

uint32_t
group_max_active(const struct group *group)
{
   uint32_t limit = group->info.max_active_queries;

   return limit ? MIN2(limit, group->counters.count) : group->counters.count;
}

static int
compare_query(const void *query, const void *counter)
{
   return COMPARE(*(const uint32_t *)query, ((const struct counter *)counter)->query);
}

/* Completes an entry that has no fault with what the listing decided. */
static void
locate(const struct catalog *catalog, const struct listing *listing, uint32_t query,
       struct catalog_entry *entry)
{
   uint32_t index = entry->query.group_id;
   uint32_t id = index < listing->group_ids.count ? listing->group_ids.items[index] : NOT_LISTED;
   const struct group *group = id == NOT_LISTED ? NULL : &catalog->groups.items[id];
   const struct counter *counter =
      group ? bsearch(&query, group->counters.items, group->counters.count, sizeof(*counter),
                      compare_query)
            : NULL;

   if (counter) {
      entry->id = (struct counter_id){id, counter - group->counters.items};
      entry->query.name = counter->name;
   } else if (index >= listing->group_ids.count) {
      entry->query.unavailable = entry->fault = "its group is not counted among the groups";
   } else if (!entry->query.unavailable) {
      entry->query.unavailable = "it is described before its inputs";
   }
}

void
catalog_visit_listing(struct catalog *catalog, struct listing *listing, catalog_visitor *visit,
                      void *data)
{
   update_listing(catalog, listing);
   for (uint32_t query = 0; query < listing->num_examined; query++) {
      struct catalog_entry entry = {0};
      char reason[128];

      examine(catalog, &listing->source, query, &entry, reason, sizeof(reason));
      if (!entry.fault)
         locate(catalog, listing, query, &entry);
      visit(&entry, data);
   }
}

void
catalog_visit(struct catalog *catalog, catalog_visitor *visit, void *data)
{
   array_foreach (listing, &catalog->listings)
      catalog_visit_listing(catalog, listing, visit, data);
}

bool
catalog_has_grown(const struct catalog *catalog)
{
   array_foreach (listing, &catalog->listings) {
      if (listing->source.context && source_num_queries(&listing->source) > listing->num_examined)
         return true;
   }
   return false;
}
