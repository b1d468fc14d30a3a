/* SPDX-License-Identifier: MIT */

/* A selection made ready to measure: one batch query for each backend, room for the results, and
 * the order in which derived counters are worked out. Measuring with it allocates nothing. */
#ifndef CORE_PLAN_H
#define CORE_PLAN_H

#include "core/selection.h"
#include "core/value.h"

enum plan_status {
   PLAN_OK,
   PLAN_NO_MEMORY,
   PLAN_OVER_MAXIMUM, /* of some group */
   PLAN_REFUSED,      /* by some backend */
};

/* A counter that is added into one of a formula's inputs. */
struct term {
   uint32_t slot; /* an earlier one */
   uint32_t input;
};

/* A counter that is measured or worked out, selected or only needed as an input. It shares its
 * index with its result. */
struct slot {
   struct counter_id id;
   enum value_format format;
   bool has_limits; /* its range is narrower than its format */
   union glperfmon_value min, max;
   const struct source *source;
   uint32_t query;
   double (*formula)(const double *inputs);
   ARRAY(struct term) terms;
   bool is_undefined; /* nothing failed, but the formula has no value for this result */
};

struct batch {
   const struct glperfmon_backend *backend;
   void *context;
   void *query;
   struct glperfmon_result *results;
   uint32_t first_slot;
   uint32_t num_slots;
   bool has_limits;
   bool ready;
};

/* A selected counter. */
struct record {
   struct counter_id id, public_id;
   enum value_format format;
   struct glperfmon_result *result;
};

struct plan {
   uint32_t num_batches;
   uint32_t num_records;
   uint32_t num_measured; /* slots; the derived ones follow */
   uint32_t num_slots;
   struct batch *batches;
   struct record *records; /* by rising group and counter */
   struct slot *slots;
   struct glperfmon_result *results;
};

enum plan_status plan_create(struct catalog *catalog, const struct selection *selection,
                             struct plan **plan);

/* It must not be active, unless the context is lost. Accepts NULL. */
void plan_destroy(struct plan *plan);

#endif
