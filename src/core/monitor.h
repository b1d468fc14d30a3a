/* SPDX-License-Identifier: MIT */

/* A monitor measures a selection between Begin and End. All zeroes is a new one, and it may be
 * moved in memory. The calls of the measuring cycle are inline: they are the product's cost. */
#ifndef CORE_MONITOR_H
#define CORE_MONITOR_H

#include "core/plan.h"
#include "util/macros.h"

enum monitor_state {
   MONITOR_IDLE, /* it has no result */
   MONITOR_ACTIVE,
   MONITOR_ENDED, /* some batch is not ready */
   MONITOR_READY,
};

struct monitor {
   struct selection selection;
   struct plan *plan; /* made at the first Begin of a selection */
   enum monitor_state state;
};

/* End an active monitor first, unless the context is lost. */
void monitor_finish(struct monitor *monitor);

/* Drops the result, and restarts an active monitor. A failure changes nothing. */
enum plan_status monitor_select(struct catalog *catalog, struct monitor *monitor, bool enable,
                                uint32_t group, const uint32_t *counters, uint32_t count);

void plan_undo_begin(struct plan *plan, struct batch *failed);
bool batch_insist(struct catalog *catalog, struct batch *batch);

/* Marks the batch ready, with no values. */
void batch_void(struct batch *batch);

void plan_check_limits(struct plan *plan, uint32_t first_slot, uint32_t num_slots);
void plan_derive(struct plan *plan);

/* Returns the batch that refused, or NULL. The last backend goes first and ends last, so that
 * `cpu` leaves out the others' work and the driver can refuse before anything has changed. */
static inline struct batch *
plan_begin(struct catalog *catalog, struct plan *plan)
{
   for (struct batch *batch = plan->batches + plan->num_batches; batch-- != plan->batches;) {
      if (unlikely(!batch->backend->begin_query(batch->context, batch->query)) &&
          !batch_insist(catalog, batch)) {
         plan_undo_begin(plan, batch);
         return batch;
      }
   }
   return NULL;
}

static inline void
plan_end(struct plan *plan)
{
   for (struct batch *batch = plan->batches; batch != plan->batches + plan->num_batches; batch++) {
      batch->ready = false;
      batch->backend->end_query(batch->context, batch->query);
   }
}

/* Fetches one batch's results if they are ready and not yet fetched. */
static inline bool
plan_collect(struct plan *plan, struct batch *batch, bool wait)
{
   if (!batch->ready) {
      batch->ready =
         batch->backend->get_query_result(batch->context, batch->query, wait, batch->results);
      if (unlikely(batch->has_limits) && batch->ready)
         plan_check_limits(plan, batch->first_slot, batch->num_slots);
   }
   return batch->ready;
}

/* The monitor must not be active. A failure keeps the earlier result. */
static inline enum plan_status
monitor_begin(struct catalog *catalog, struct monitor *monitor)
{
   if (unlikely(!monitor->plan)) {
      enum plan_status status = plan_create(catalog, &monitor->selection, &monitor->plan);

      if (status != PLAN_OK)
         return status;
   }
   if (unlikely(plan_begin(catalog, monitor->plan)))
      return PLAN_REFUSED;

   monitor->state = MONITOR_ACTIVE;
   return PLAN_OK;
}

/* The monitor must be active. */
static inline void
monitor_end(struct monitor *monitor)
{
   monitor->state = MONITOR_ENDED;
   plan_end(monitor->plan);
}

/* Moves an ended monitor to MONITOR_READY once every batch is, and says whether it did. */
static inline bool
monitor_collect(struct monitor *monitor, bool wait)
{
   struct plan *plan = monitor->plan;
   bool ready = true;

   for (struct batch *batch = plan->batches; batch != plan->batches + plan->num_batches; batch++)
      ready &= plan_collect(plan, batch, wait);
   if (!ready)
      return false;

   if (unlikely(plan->num_measured != plan->num_slots))
      plan_derive(plan);
   monitor->state = MONITOR_READY;
   return true;
}

#endif
