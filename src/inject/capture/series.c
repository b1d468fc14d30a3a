/* SPDX-License-Identifier: MIT */
#include "inject/capture/series.h"

#include <stdlib.h>
#include <string.h>

#include "util/clock.h"
#include "util/log.h"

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
   turns_finish(&series->turns);
   selection_finish(&series->selection);
   free(series->columns.items);
}

void
series_add_column(struct series *series, struct counter_id id, uint32_t number, unsigned traits)
{
   if (selection_has(&series->selection, id) || !array_reserve(&series->columns, 1) ||
       !selection_change(&series->selection, true, id.group, &id.counter, 1))
      return;

   series->columns.items[series->columns.count++] = (struct series_column){id, number, traits};
   series->generation++;
   turns_finish(&series->turns);
   destroy_list(series->spare);
   series->spare = NULL;
}

static uint32_t
turn_of(const struct series *series, uint64_t frame)
{
   return likely(series->turns.list.count <= 1) ? 0 : turn_at(frame, series->turns.list.count);
}

bool
series_has_turn(const struct series *series, const struct interval *interval, uint64_t frame)
{
   return interval->generation == series->generation && interval->turn == turn_of(series, frame);
}

static struct interval *
create_interval(struct series *series, uint32_t turn)
{
   struct plan *plan;

   if (plan_create(series->catalog, &series->turns.list.items[turn].chosen, &plan) != PLAN_OK) {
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
   interval->turn = turn;
   for (uint32_t i = 0; i < plan->num_records; i++) {
      const struct record *record = &plan->records[i];
      struct glperfmon_query_info info;

      array_foreach (column, &series->columns) {
         if (memcmp(&column->id, &record->id, sizeof(record->id)) == 0)
            interval->records[i].column = *column;
      }
      catalog_describe(series->catalog, record->id, &info);
      if (info.result_type == GLPERFMON_RESULT_AVERAGE)
         interval->records[i].column.traits |= TRAIT_IS_AVERAGE;
      array_foreach (other, &series->turns.list) {
         if (!selection_has(&other->chosen, record->id))
            interval->records[i].column.traits |= TRAIT_TAKES_TURNS;
      }
      foreach_batch (batch, plan) {
         if (record->result >= batch->results && record->result < batch->results + batch->num_slots)
            interval->records[i].batch = batch;
      }
   }
   return interval;
}

struct interval *
series_take(struct series *series, uint64_t frame)
{
   if (!series->columns.count || (!series->turns.list.count &&
                                  !turns_init(&series->turns, series->catalog, &series->selection)))
      return NULL;

   uint32_t turn = turn_of(series, frame);
   struct interval **link = &series->spare;

   while (*link && (*link)->turn != turn)
      link = &(*link)->next;

   struct interval *interval = *link;
   if (interval)
      *link = interval->next;
   else if (!(interval = create_interval(series, turn)))
      return NULL;

   interval->unwanted_traits = 0;
   interval->left_out = NULL;
   for (uint32_t i = 0; i < interval->plan->num_records; i++)
      interval->records[i].is_written = false;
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
   bool is_alike =
      previous && previous->generation == interval->generation && previous->turn == interval->turn;

   for (uint32_t i = interval->plan->num_batches; i--;) {
      struct batch *batch = &interval->plan->batches[i];
      const struct batch *ended = is_alike ? &previous->plan->batches[i] : NULL;

      if (!is_in_stage(batch, stage))
         continue;

      batch->ready = false;
      if (batch->backend == interval->left_out ||
          !(ended && !ended->ready && batch->backend->continue_query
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

/* The first batch is the group cpu, if there is one. Reading the clock straight after it leaves the
 * scheduler next to no chance of coming between a frame's duration and its wall-time. */
uint64_t
interval_end_and_read_clock(struct interval *interval)
{
   uint64_t time = 0;

   foreach_batch (batch, interval->plan) {
      if (!batch->ready)
         batch->backend->end_query(batch->context, batch->query);
      if (!time)
         time = clock_now_ns();
   }
   return time ? time : clock_now_ns();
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

bool
interval_poll(struct interval *interval, enum stage stage)
{
   struct plan *plan = interval->plan;
   bool ready = true;

   foreach_batch (batch, plan)
      ready &= is_in_stage(batch, stage) ? plan_collect(plan, batch, false) : batch->ready;
   if (ready)
      plan_derive(plan);
   interval->is_complete = ready;
   return ready;
}

static bool
is_news(const struct interval *interval, uint32_t i)
{
   const struct batch *batch = interval->records[i].batch;

   return !interval->records[i].is_written && (interval->is_complete || (batch && batch->ready)) &&
          interval->plan->records[i].result->valid &&
          !(interval->records[i].column.traits & interval->unwanted_traits);
}

bool
interval_has_news(const struct interval *interval)
{
   for (uint32_t i = 0; i < interval->plan->num_records; i++) {
      if (is_news(interval, i))
         return true;
   }
   return false;
}

void *
interval_fill_message(struct interval *interval, struct stream *stream,
                      const struct interval_message *fields, const char *const *names)
{
   size_t name_size = 0;

   for (const char *const *name = names; name && *name; name++)
      name_size += strlen(*name) + 1;

   uint32_t num_records = interval ? interval->plan->num_records : 0;
   struct interval_message *message =
      stream_reserve(stream, sizeof(*message) + num_records * sizeof(*message->values) + name_size);

   if (!message)
      return NULL;

   struct column_value *out = message->values;
   for (uint32_t i = 0; i < num_records; i++) {
      if (is_news(interval, i)) {
         interval->records[i].is_written = true;
         *out++ = (struct column_value){interval->records[i].column.number,
                                        interval->plan->records[i].result->value};
      }
   }
   *message = *fields;
   message->num_values = out - message->values;

   char *end = (char *)out;
   for (; names && *names; names++)
      end = stpcpy(end, *names) + 1;
   return end;
}

void
series_wait_for(struct series *series, struct interval *interval)
{
   interval->next = NULL;
   *(series->oldest ? &series->newest->next : &series->oldest) = interval;
   series->newest = interval;
   series->num_waiting++;
}

struct interval *
series_next_ready(struct series *series)
{
   struct interval *interval = series->oldest;

   if (!interval)
      return NULL;
   if (!interval_poll(interval, STAGE_ALL)) {
      if (series->num_waiting <= MAX_WAITING)
         return NULL;
      session_get()->num_dropped++;
   }
   series->oldest = interval->next;
   series->num_waiting--;
   return interval;
}
