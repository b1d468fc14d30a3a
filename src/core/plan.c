/* SPDX-License-Identifier: MIT */
#include "core/plan.h"

#include <stdlib.h>

#include "core/inputs.h"
#include "util/macros.h"

static struct slot
slot_for(const struct catalog *catalog, struct counter_id id)
{
   struct glperfmon_query_info info;

   catalog_describe(catalog, id, &info);

   enum value_format format = value_format_of(info.type);
   return (struct slot){
      .id = id,
      .format = format,
      .has_limits = !value_range_is_whole(format, info.min_value, info.max_value),
      .min = info.min_value,
      .max = info.max_value,
      .source = catalog->groups.items[id.group].source,
      .query = catalog_counter(catalog, id)->query,
      .formula = info.formula,
   };
}

/* Brings each backend's counters together, and leaves every derived one after its inputs. */
static int
compare_slots(const void *left, const void *right)
{
   const struct slot *a = left, *b = right;

   if (!a->formula != !b->formula)
      return a->formula ? 1 : -1;
   if (a->source != b->source)
      return COMPARE(a->source, b->source);
   return COMPARE(a->query, b->query);
}

static uint32_t
find_slot(const struct catalog *catalog, const struct plan *plan, struct counter_id id)
{
   struct slot key = slot_for(catalog, id);
   const struct slot *slot =
      bsearch(&key, plan->slots, plan->num_slots, sizeof(key), compare_slots);

   return slot - plan->slots;
}

/* The plan and its arrays are one block. */
static struct plan *
allocate_plan(size_t max_batches, size_t num_records, size_t num_slots)
{
   struct plan *plan =
      calloc(1, sizeof(*plan) + num_slots * (sizeof(*plan->results) + sizeof(*plan->slots)) +
                   num_records * sizeof(*plan->records) + max_batches * sizeof(*plan->batches));

   if (plan) {
      plan->results = (struct glperfmon_result *)(plan + 1);
      plan->slots = (struct slot *)(plan->results + num_slots);
      plan->records = (struct record *)(plan->slots + num_slots);
      plan->batches = (struct batch *)(plan->records + num_records);
   }
   return plan;
}

static void
lay_out(const struct catalog *catalog, struct plan *plan, const struct selection *selection,
        const struct selection *needed)
{
   struct selection_cursor cursor = {0};
   struct counter_id id;

   while (selection_next(needed, &cursor, &id)) {
      plan->slots[plan->num_slots] = slot_for(catalog, id);
      plan->num_measured += !plan->slots[plan->num_slots++].formula;
   }
   qsort(plan->slots, plan->num_slots, sizeof(*plan->slots), compare_slots);

   for (cursor = (struct selection_cursor){0}; selection_next(selection, &cursor, &id);) {
      uint32_t slot = find_slot(catalog, plan, id);
      struct counter_id public_id = {catalog_group_to_public(catalog, id.group), id.counter};

      plan->records[plan->num_records++] =
         (struct record){id, public_id, plan->slots[slot].format, &plan->results[slot]};
   }
}

static bool
link_input(struct catalog *catalog, const struct plan *plan, struct slot *slot, uint32_t input,
           const char *name)
{
   struct selection terms = {0};
   struct selection_cursor cursor = {0};
   struct counter_id id;
   bool ok = input_resolve(catalog, slot->source, name, &terms);

   while (ok && selection_next(&terms, &cursor, &id))
      ok = array_push(&slot->terms, (struct term){find_slot(catalog, plan, id), input});
   selection_finish(&terms);
   return ok;
}

static enum plan_status
link_inputs(struct catalog *catalog, struct plan *plan)
{
   for (uint32_t i = plan->num_measured; i < plan->num_slots; i++) {
      struct glperfmon_query_info info;

      catalog_describe(catalog, plan->slots[i].id, &info);
      for (uint32_t input = 0; info.inputs[input]; input++) {
         if (!link_input(catalog, plan, &plan->slots[i], input, info.inputs[input]))
            return PLAN_NO_MEMORY;
      }
   }
   return PLAN_OK;
}

static enum plan_status
create_batches(struct plan *plan)
{
   unsigned *queries = calloc(plan->num_measured + 1, sizeof(*queries));
   enum plan_status status = queries ? PLAN_OK : PLAN_NO_MEMORY;

   for (uint32_t next = 0; status == PLAN_OK && next < plan->num_measured;) {
      const struct source *source = plan->slots[next].source;
      struct batch batch = {.backend = source->backend,
                            .context = source->context,
                            .results = &plan->results[next],
                            .first_slot = next};

      for (; next < plan->num_measured && plan->slots[next].source == source; next++) {
         queries[batch.num_slots++] = plan->slots[next].query;
         batch.has_limits |= plan->slots[next].has_limits;
      }

      batch.query = batch.backend->create_batch_query(batch.context, batch.num_slots, queries);
      if (batch.query)
         plan->batches[plan->num_batches++] = batch;
      else
         status = PLAN_REFUSED;
   }
   free(queries);
   return status;
}

static enum plan_status
build(struct catalog *catalog, const struct selection *selection, struct selection *needed,
      struct plan **plan)
{
   if (!inputs_add(catalog, selection, needed))
      return PLAN_NO_MEMORY;
   if (find_crowded_group(catalog, needed))
      return PLAN_OVER_MAXIMUM;

   uint32_t num_slots = selection_count(needed);
   *plan = allocate_plan(MIN2(catalog->listings.count, num_slots), selection_count(selection),
                         num_slots);
   if (!*plan)
      return PLAN_NO_MEMORY;

   lay_out(catalog, *plan, selection, needed);

   enum plan_status status = link_inputs(catalog, *plan);
   return status == PLAN_OK ? create_batches(*plan) : status;
}

enum plan_status
plan_create(struct catalog *catalog, const struct selection *selection, struct plan **plan)
{
   struct selection needed = {0};
   struct plan *built = NULL;
   enum plan_status status = build(catalog, selection, &needed, &built);

   selection_finish(&needed);
   if (status == PLAN_OK)
      *plan = built;
   else
      plan_destroy(built);
   return status;
}

void
plan_destroy(struct plan *plan)
{
   if (!plan)
      return;

   for (struct batch *batch = plan->batches; batch < plan->batches + plan->num_batches; batch++)
      batch->backend->destroy_query(batch->context, batch->query);
   for (uint32_t i = plan->num_measured; i < plan->num_slots; i++)
      free(plan->slots[i].terms.items);
   free(plan);
}
