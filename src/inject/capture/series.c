/* SPDX-License-Identifier: MIT */
#include "inject/capture/series.h"

#include <stdlib.h>
#include <string.h>

#include "util/log.h"

/* Past this the oldest interval gives up on its values, so that memory stays bounded. */
#define MAX_WAITING 4096

/* While an interval is active, a batch that is `ready` is one that is not measuring. */
struct interval {
   struct plan *plan;
   struct interval *next;
   uint64_t number;
   unsigned generation;
   uint32_t num_unwritten;
   struct {
      uint32_t column;
      bool written;
      const struct batch *batch; /* NULL for a derived counter */
   } records[];
};

#define foreach_batch(batch, plan)                                                                 \
   for (struct batch * (batch) = (plan)->batches;                                                  \
        (batch) != (plan)->batches + (plan)->num_batches; (batch)++)

static void
destroy_list(struct interval *interval)
{
   for (struct interval *next; interval; interval = next) {
      next = interval->next;
      plan_destroy(interval->plan);
      free(interval);
   }
}

void
series_finish(struct series *series)
{
   destroy_list(series->spare);
   destroy_list(series->oldest);
   selection_finish(&series->selection);
   free(series->columns.items);
}

bool
series_add_column(struct series *series, struct counter_id id)
{
   if (!array_reserve(&series->columns, 1) ||
       (id.group != NO_COUNTER.group &&
        !selection_change(&series->selection, true, id.group, &id.counter, 1)))
      return false;

   series->columns.items[series->columns.count++] = id;
   series->generation++;
   destroy_list(series->spare);
   series->spare = NULL;
   return true;
}

static struct interval *
create_interval(struct series *series)
{
   struct plan *plan;

   if (plan_create(series->catalog, &series->selection, &plan) != PLAN_OK) {
      log_once("recording without counters: a backend cannot count them together");
      return NULL;
   }

   struct interval *interval =
      calloc(1, sizeof(*interval) + plan->num_records * sizeof(*interval->records));
   if (!interval) {
      plan_destroy(plan);
      return NULL;
   }

   interval->plan = plan;
   interval->generation = series->generation;
   for (uint32_t i = 0; i < plan->num_records; i++) {
      const struct record *record = &plan->records[i];

      while (memcmp(&series->columns.items[interval->records[i].column], &record->id,
                    sizeof(record->id)) != 0)
         interval->records[i].column++;
      foreach_batch (batch, plan) {
         if (record->result >= batch->results && record->result < batch->results + batch->num_slots)
            interval->records[i].batch = batch;
      }
   }
   return interval;
}

struct interval *
series_take(struct series *series)
{
   struct interval *interval = series->spare;

   if (interval)
      series->spare = interval->next;
   else if (!(interval = create_interval(series)))
      return NULL;

   interval->num_unwritten = interval->plan->num_records;
   for (uint32_t i = 0; i < interval->num_unwritten; i++)
      interval->records[i].written = false;
   return interval;
}

void
series_recycle(struct series *series, struct interval *interval)
{
   if (!interval)
      return;

   if (interval->generation == series->generation) {
      interval->next = series->spare;
      series->spare = interval;
   } else {
      interval->next = NULL;
      destroy_list(interval);
   }
}

static bool
is_in_stage(const struct batch *batch, enum stage stage)
{
   return stage & (batch->backend->queued ? STAGE_QUEUED : STAGE_PROMPT);
}

void
interval_begin(struct interval *interval, enum stage stage, const struct interval *previous)
{
   bool is_alike = previous && previous->generation == interval->generation;

   for (uint32_t i = interval->plan->num_batches; i--;) {
      struct batch *batch = &interval->plan->batches[i];
      const struct batch *ended = is_alike ? &previous->plan->batches[i] : NULL;

      if (!is_in_stage(batch, stage))
         continue;

      batch->ready = false;
      if (!(ended && !ended->ready && batch->backend->continue_query
               ? batch->backend->continue_query(batch->context, batch->query, ended->query)
               : batch->backend->begin_query(batch->context, batch->query)))
         batch_void(batch);
   }
}

void
interval_end(struct interval *interval, enum stage stage)
{
   foreach_batch (batch, interval->plan) {
      if (is_in_stage(batch, stage) && !batch->ready)
         batch->backend->end_query(batch->context, batch->query);
   }
}

bool
interval_yield(struct interval *interval, const struct glperfmon_backend *backend)
{
   foreach_batch (batch, interval->plan) {
      if (batch->backend == backend && !batch->ready) {
         backend->end_query(batch->context, batch->query);
         batch_void(batch);
         return true;
      }
   }
   return false;
}

/* Returns whether every batch is ready. */
static bool
poll_batches(struct interval *interval, enum stage stage)
{
   struct plan *plan = interval->plan;
   bool ready = true;

   foreach_batch (batch, plan)
      ready &= is_in_stage(batch, stage) ? plan_collect(plan, batch, false) : batch->ready;
   if (ready)
      plan_derive(plan);
   return ready;
}

/* Adds the values that are ready and not yet written, and returns where they end. */
static void *
add_values(struct interval *interval, struct interval_message *message)
{
   struct column_value *out = message->values;

   for (uint32_t i = 0; interval && i < interval->plan->num_records; i++) {
      const struct glperfmon_result *result = interval->plan->records[i].result;
      const struct batch *batch = interval->records[i].batch;

      if (interval->records[i].written || !(message->is_complete || (batch && batch->ready)))
         continue;

      interval->records[i].written = true;
      interval->num_unwritten--;
      if (result->valid)
         *out++ = (struct column_value){interval->records[i].column, result->value};
   }
   message->num_values = out - message->values;
   return out;
}

static bool
write_message(struct stream *stream, enum message_type type, const struct interval_message *fields,
              const char *name, struct interval *interval, bool is_complete)
{
   size_t name_size = name ? strlen(name) + 1 : 0;
   size_t max_values = interval ? interval->num_unwritten : 0;
   struct interval_message *message =
      stream_reserve(stream, sizeof(*message) + max_values * sizeof(*message->values) + name_size);

   if (!message)
      return false;

   *message = *fields;
   message->is_complete = is_complete;
   void *end = add_values(interval, message);
   stream_commit(stream, type, name ? mempcpy(end, name, name_size) : end);
   return true;
}

static void
retire_oldest(struct series *series)
{
   struct interval *interval = series->oldest;

   series->oldest = interval->next;
   series->num_waiting--;
   series_recycle(series, interval);
}

void
series_collect(struct series *series, struct stream *stream)
{
   while (series->oldest && poll_batches(series->oldest, STAGE_ALL)) {
      const struct interval_message fields = {.number = series->oldest->number};

      write_message(stream, series->late_type, &fields, NULL, series->oldest, true);
      retire_oldest(series);
   }
}

void
series_write(struct series *series, struct stream *stream, enum message_type type,
             const struct interval_message *fields, const char *name, struct interval *interval,
             enum stage stage)
{
   bool is_complete = !interval || poll_batches(interval, stage);

   if (!write_message(stream, type, fields, name, interval, is_complete) || is_complete) {
      series_recycle(series, interval);
      return;
   }

   interval->number = fields->number;
   interval->next = NULL;
   *(series->oldest ? &series->newest->next : &series->oldest) = interval;
   series->newest = interval;

   if (++series->num_waiting > MAX_WAITING)
      series_collect(series, stream);
   if (series->num_waiting > MAX_WAITING) {
      session_get()->num_dropped++;
      retire_oldest(series);
   }
}
