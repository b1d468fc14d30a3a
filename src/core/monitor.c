/* SPDX-License-Identifier: MIT */
#include "core/monitor.h"

#include <math.h>

void
monitor_finish(struct monitor *monitor)
{
   plan_destroy(monitor->plan);
   selection_finish(&monitor->selection);
   *monitor = (struct monitor){0};
}

bool
batch_insist(struct catalog *catalog, struct batch *batch)
{
   return catalog->make_way && catalog->make_way(catalog->make_way_data, batch->backend) &&
          batch->backend->begin_query(batch->context, batch->query);
}

void
batch_void(struct batch *batch)
{
   for (uint32_t i = 0; i < batch->num_slots; i++)
      batch->results[i].valid = false;
   batch->ready = true;
}

void
plan_undo_begin(struct plan *plan, struct batch *failed)
{
   for (struct batch *batch = failed + 1; batch != plan->batches + plan->num_batches; batch++) {
      batch->backend->end_query(batch->context, batch->query);

      /* Beginning has overwritten an earlier result that nobody had fetched. */
      if (!batch->ready)
         batch_void(batch);
   }
}

void
plan_check_limits(struct plan *plan, uint32_t first_slot, uint32_t num_slots)
{
   for (uint32_t i = first_slot; i < first_slot + num_slots; i++) {
      const struct slot *slot = &plan->slots[i];
      struct glperfmon_result *result = &plan->results[i];

      result->valid =
         result->valid && value_is_within(slot->format, result->value, slot->min, slot->max);
   }
}

void
plan_derive(struct plan *plan)
{
   for (uint32_t i = plan->num_measured; i < plan->num_slots; i++) {
      struct slot *slot = &plan->slots[i];
      double inputs[GLPERFMON_MAX_INPUTS] = {0};
      bool has_failed = false, is_undefined = false;

      array_foreach (term, &slot->terms) {
         const struct slot *from = &plan->slots[term->slot];
         const struct glperfmon_result *result = &plan->results[term->slot];

         inputs[term->input] += value_to_double(from->format, result->value);
         is_undefined |= from->is_undefined;
         has_failed |= !result->valid && !from->is_undefined;
      }

      double value = has_failed || is_undefined ? NAN : slot->formula(inputs);
      slot->is_undefined = !has_failed && isnan(value);
      plan->results[i] = value_from_double(slot->format, value);
      plan_check_limits(plan, i, 1);
   }
}

static bool
plan_uses(const struct plan *plan, const struct glperfmon_backend *backend)
{
   for (uint32_t i = 0; i < plan->num_batches; i++) {
      if (plan->batches[i].backend == backend)
         return true;
   }
   return false;
}

/* Ends `running` and begins `next`, or leaves `running` active. */
static enum plan_status
hand_over(struct catalog *catalog, struct monitor *running, struct monitor *next)
{
   const struct batch *refused = plan_begin(catalog, next->plan);

   if (refused && !plan_uses(running->plan, refused->backend))
      return PLAN_REFUSED;

   plan_end(running->plan);

   /* A backend that allows one query at a time may have refused because of `running`. */
   if (refused && plan_begin(catalog, next->plan)) {
      if (plan_begin(catalog, running->plan))
         running->state = MONITOR_IDLE;
      return PLAN_REFUSED;
   }
   return PLAN_OK;
}

COLD static enum plan_status
restart(struct catalog *catalog, struct monitor *monitor, bool enable, uint32_t group,
        const uint32_t *counters, uint32_t count)
{
   struct monitor next = {.state = MONITOR_ACTIVE};
   enum plan_status status = PLAN_NO_MEMORY;

   if (selection_copy(&next.selection, &monitor->selection) &&
       selection_change(&next.selection, enable, group, counters, count))
      status = plan_create(catalog, &next.selection, &next.plan);
   if (status == PLAN_OK)
      status = hand_over(catalog, monitor, &next);

   if (status == PLAN_OK) {
      monitor_finish(monitor);
      *monitor = next;
   } else {
      monitor_finish(&next);
   }
   return status;
}

enum plan_status
monitor_select(struct catalog *catalog, struct monitor *monitor, bool enable, uint32_t group,
               const uint32_t *counters, uint32_t count)
{
   if (monitor->state == MONITOR_ACTIVE)
      return restart(catalog, monitor, enable, group, counters, count);
   if (!selection_change(&monitor->selection, enable, group, counters, count))
      return PLAN_NO_MEMORY;

   plan_destroy(monitor->plan);
   monitor->plan = NULL;
   monitor->state = MONITOR_IDLE;
   return PLAN_OK;
}
