/* SPDX-License-Identifier: MIT */
#include "command/check/trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/check/watch.h"
#include "command/subcommand.h"
#include "core/monitor.h"
#include "util/clock.h"

/* Fills the results before a backend gets them, to show what it wrote. */
#define UNWRITTEN 0xa5

bool
trial_init(struct trial *trial, struct catalog *catalog, struct counter_id first, uint32_t count)
{
   const char *name = catalog_counter(catalog, first)->name;
   struct selection selection = {0};

   *trial = (struct trial){.catalog = catalog};
   if (count == 1)
      snprintf(trial->label, sizeof(trial->label), "%s", name);
   else
      snprintf(trial->label, sizeof(trial->label), "the %u counters from %s on", count, name);

   for (uint32_t counter = first.counter; counter < first.counter + count; counter++)
      must_succeed(selection_change(&selection, true, first.group, &counter, 1));

   watch_step("creating a query for %s", trial->label);
   enum plan_status status = plan_create(catalog, &selection, &trial->plan);
   selection_finish(&selection);
   must_succeed(status != PLAN_NO_MEMORY);

   /* Together, derived counters may need more inputs than a group allows. Alone they may not. */
   if (status == PLAN_OVER_MAXIMUM && count == 1)
      watch_fault("%s needs more inputs than their group's maximum", trial->label);
   if (status == PLAN_REFUSED) {
      watch_fault("create_batch_query refuses %s%s", trial->label,
                  count == 1 ? "" : ", which is within the group's maximum");
   }
   return status == PLAN_OK;
}

void
trial_finish(struct trial *trial)
{
   watch_step("destroying the query for %s", trial->label);
   plan_destroy(trial->plan);
   trial->plan = NULL;
}

bool
trial_begin(struct trial *trial, const char *how)
{
   watch_step("beginning %s %s", trial->label, how);

   uint64_t started = clock_now_ns();
   bool refused = plan_begin(trial->catalog, trial->plan);
   trial->begin_ns = clock_now_ns() - started;

   if (refused)
      watch_fault("%s cannot begin %s", trial->label, how);
   return !refused;
}

void
trial_end(struct trial *trial)
{
   watch_step("ending %s", trial->label);

   uint64_t started = clock_now_ns();
   plan_end(trial->plan);
   trial->end_ns = clock_now_ns() - started;
}

static bool
is_unwritten(const void *memory, size_t size)
{
   const unsigned char *bytes = memory;

   while (size && bytes[size - 1] == UNWRITTEN)
      size--;
   return size == 0;
}

/* Returns what core may keep of the result. */
static struct glperfmon_result
judge_result(const struct trial *trial, const struct slot *slot,
             const struct glperfmon_result *result)
{
   const char *name = catalog_counter(trial->catalog, slot->id)->name;

   if (is_unwritten(&result->valid, sizeof(result->valid)) ||
       (result->valid && is_unwritten(&result->value, value_size(slot->format)))) {
      watch_fault("the result of %s is never written", name);
   } else if (result->valid &&
              !value_is_within(slot->format, result->value, slot->min, slot->max)) {
      watch_fault("%s gives %g, outside its range of %g to %g", name,
                  value_to_double(slot->format, result->value),
                  value_to_double(slot->format, slot->min),
                  value_to_double(slot->format, slot->max));
   } else {
      return *result;
   }
   return (struct glperfmon_result){0};
}

static void
collect_batch(const struct trial *trial, struct batch *batch, bool wait)
{
   size_t size = (batch->num_slots + 1) * sizeof(struct glperfmon_result);
   struct glperfmon_result *results = memset(must_allocate(malloc(size)), UNWRITTEN, size);

   batch->ready = batch->backend->get_query_result(batch->context, batch->query, wait, results);
   if (!is_unwritten(&results[batch->num_slots], sizeof(*results)))
      watch_fault("get_query_result writes past the results of %s", trial->label);

   for (uint32_t i = 0; batch->ready && i < batch->num_slots; i++)
      batch->results[i] =
         judge_result(trial, &trial->plan->slots[batch->first_slot + i], &results[i]);
   free(results);
}

static bool
collect(struct trial *trial, bool wait)
{
   struct plan *plan = trial->plan;
   bool ready = true;

   watch_step("%s for the result of %s", wait ? "waiting" : "polling", trial->label);
   for (struct batch *batch = plan->batches; batch != plan->batches + plan->num_batches; batch++) {
      if (!batch->ready)
         collect_batch(trial, batch, wait);
      ready &= batch->ready;
   }
   if (ready)
      plan_derive(plan);
   return ready;
}

bool
trials_poll(struct trial *trials, unsigned count)
{
   uint64_t deadline = watch_deadline();

   for (;; watch_pause()) {
      bool is_last_chance = clock_now_ns() > deadline, all_ready = true;

      for (unsigned i = 0; i < count; i++) {
         bool ready = collect(&trials[i], false);

         if (!ready && is_last_chance) {
            watch_fault("the result of %s does not arrive in %g s of polling", trials[i].label,
                        watch_limit_s());
         }
         all_ready &= ready;
      }
      if (all_ready || is_last_chance)
         return all_ready;
   }
}

void
trial_wait(struct trial *trial)
{
   if (!collect(trial, true))
      watch_fault("get_query_result does not wait for %s when told to", trial->label);
}
