/* SPDX-License-Identifier: MIT */

/* The groups and counters of one context, numbered densely over all its backends. A backend is
 * opened only when a question needs it, and ids never change once they are given. The frontend and
 * capture borrow a catalog from its owner. A zeroed one is empty, and safe to use and finish. */
#ifndef CORE_CATALOG_H
#define CORE_CATALOG_H

#include "core/source.h"
#include "util/array.h"

struct counter_id {
   uint32_t group;
   uint32_t counter;
};

struct counter {
   const char *name;
   uint32_t query; /* the backend's index */
   bool has_last_good;
   union glperfmon_value last_good;
};

struct group {
   struct glperfmon_query_group_info info;
   struct source *source;
   uint32_t num_indexed; /* how many of its counters are in the catalog's `names` */
   ARRAY(struct counter) counters;
};

struct listing {
   struct source source;
   uint32_t num_examined;     /* queries */
   ARRAY(uint32_t) group_ids; /* by the backend's index */
};

struct catalog {
   struct glperfmon_host host;
   ARRAY(struct listing) listings;
   ARRAY(struct group) groups;
   struct name_entry *names;
   ARRAY(char *) prefixed_names;
   uint32_t first_leading, num_leading; /* the groups of catalog_lead_with() */

   /* Optional. Asks whoever measures in the background to give up a backend that has refused to
    * begin, and returns whether they had it. */
   bool (*make_way)(void *data, const struct glperfmon_backend *backend);
   void *make_way_data;
};

/* A counter as `glperfmon list` and `check` see it: listed or not. */
struct catalog_entry {
   const struct source *source;
   struct glperfmon_query_group_info group;
   struct glperfmon_query_info query; /* `unavailable` is set unless it is listed */
   const char *fault;                 /* how the backend broke the contract, or NULL */
   struct counter_id id;              /* if it is listed */
};

/* `host` may be NULL. The catalog must not move afterwards. Sets errno on failure. */
bool catalog_init(struct catalog *catalog, const struct glperfmon_backend *const *backends,
                  const struct glperfmon_host *host);
void catalog_finish(struct catalog *catalog);

/* These tell the open backends that the GL context has become current, is about to stop being
 * current, or is gone. */
void catalog_bind(struct catalog *catalog);
void catalog_unbind(struct catalog *catalog);
void catalog_lose(struct catalog *catalog);

/* Lists everything, with the counters that have appeared since the last time. */
void catalog_update(struct catalog *catalog);

/* Opens no more backends than it must. NULL for an unknown id. Any call that takes a catalog
 * which is not const may move groups and counters. */
struct group *catalog_updated_group(struct catalog *catalog, uint32_t id);

static inline struct group *
catalog_group(struct catalog *catalog, uint32_t id)
{
   return id < catalog->groups.count ? &catalog->groups.items[id]
                                     : catalog_updated_group(catalog, id);
}

/* A program sees public group ids, which are the catalog's until this call moves the groups of
 * `backend` to the front. If there are any, it lists everything. Call it until it succeeds, before
 * giving out an id. It fails only without memory. */
bool catalog_lead_with(struct catalog *catalog, const struct glperfmon_backend *backend);

static inline uint32_t
catalog_group_to_public(const struct catalog *catalog, uint32_t id)
{
   uint32_t first = catalog->first_leading, count = catalog->num_leading;

   return id >= first + count ? id : id >= first ? id - first : id + count;
}

static inline uint32_t
catalog_group_from_public(const struct catalog *catalog, uint32_t id)
{
   uint32_t first = catalog->first_leading, count = catalog->num_leading;

   return id >= first + count ? id : id >= count ? id - count : id + first;
}

/* For an id that is known to be valid. */
static inline struct counter *
catalog_counter(const struct catalog *catalog, struct counter_id id)
{
   return &catalog->groups.items[id.group].counters.items[id.counter];
}

void catalog_describe(const struct catalog *catalog, struct counter_id id,
                      struct glperfmon_query_info *info);

uint32_t group_max_active(const struct group *group);

/* Finds a counter by name, among those of `source` and the sources before it. */
bool catalog_find_input(struct catalog *catalog, const struct source *source, const char *name,
                        struct counter_id *id);

/* Whether an open backend has counters that are not yet examined. */
bool catalog_has_grown(const struct catalog *catalog);

/* The entry lasts for the call. */
typedef void catalog_visitor(const struct catalog_entry *entry, void *data);

void catalog_visit(struct catalog *catalog, catalog_visitor *visit, void *data);

/* One backend alone. Those before it must have been visited. */
void catalog_visit_listing(struct catalog *catalog, struct listing *listing, catalog_visitor *visit,
                           void *data);

#endif
