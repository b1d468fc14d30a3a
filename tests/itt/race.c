/* SPDX-License-Identifier: MIT */

/* The collector's own sources under ThreadSanitizer: threads come and go, share handles and ids,
 * and call every kind of function while a query reads the totals. */
#include <stdio.h>

#include "inject/entry.h"
#include "inject/itt/boundaries.h"
#include "inject/itt/itt_functions.h"

#define NUM_THREADS 4
#define NUM_WAVES 3
#define NUM_REPEATS 500

extern const struct glperfmon_backend itt_backend;

static const struct itt_exports *itt;
static struct itt_clock *shared_clock;
static struct itt_domain early_domain = {1, "early"};
static struct itt_string early_name = {"task"};
static struct itt_counter_handle early_counter = {"shared", .domain = "early"};

/* The real ones need the whole layer. */
void
itt_boundaries_prepare(struct itt_thread *thread)
{
}

void
itt_boundaries_pass(struct itt_thread *thread)
{
}

void
itt_boundaries_finish(struct itt_thread *thread)
{
}

static void
describe_clock(struct itt_clock_info *info, void *data)
{
   *info = (struct itt_clock_info){1000000000, itt->get_timestamp()};
}

static void
repeat(unsigned index)
{
   const struct itt_id id = {{1 + index % 7}}, other = {{1 + index % 5}};
   void *object = (void *)(uintptr_t)id.words[0], *caller = itt->stack_caller_create();
   char text[16];

   snprintf(text, sizeof(text), "name %u", index % 50);
   struct itt_string *name = itt->string_handle_create(text);
   struct itt_domain *domain = itt->domain_create("early");

   itt->thread_set_name(text);
   itt->id_create(domain, id);
   itt->task_begin(&early_domain, id, other, &early_name);
   itt->region_begin(domain, id, other, name);
   itt->task_group(domain, other, id, name);
   itt->metadata_str_add(domain, other, name, text, 0);
   itt->relation_add(domain, id, 1, other);
   itt->region_end(domain, other);
   itt->task_end(domain);
   itt->id_destroy(domain, other);

   itt->sync_create(object, "lock", text, 0);
   itt->sync_prepare(object);
   itt->sync_acquired(object);
   itt->counter_inc(&early_counter);
   itt->counter_inc_v3(domain, name);
   itt->frame_begin_v3(domain, NULL);
   itt->frame_end_v3(domain, NULL);
   itt->mark_global(itt->mark_create(text), text);
   itt->mark_global_off(itt->mark_create(text));
   itt->stack_callee_enter(caller);
   itt->stack_callee_leave(caller);
   itt->clock_domain_reset();
   itt->marker_ex(domain, shared_clock, itt->get_timestamp(), id, name, ITT_SCOPE_TASK);
}

static void *
work(void *data)
{
   for (unsigned i = 0; i < NUM_REPEATS; i++)
      repeat(i);
   return NULL;
}

static void
read_newest_counter(void *screen)
{
   unsigned newest = itt_backend.get_driver_query_info(screen, 0, NULL) - 1;
   void *query =
      itt_backend.create_batch_query(screen, 2, (unsigned[]){ITT_QUERY_ITT_TASKS, newest});
   struct glperfmon_result results[2];

   itt_backend.begin_query(screen, query);
   itt_backend.end_query(screen, query);
   itt_backend.get_query_result(screen, query, true, results);
   itt_backend.destroy_query(screen, query);
}

int
main(void)
{
   void *screen = itt_backend.screen_create(&(struct glperfmon_host){.has_collectors = true});
   pthread_t threads[NUM_THREADS];

   itt = glperfmon_itt_start();
   shared_clock = itt->clock_domain_create(describe_clock, NULL);
   for (int wave = 0; wave < NUM_WAVES; wave++) {
      for (int i = 0; i < NUM_THREADS; i++)
         pthread_create(&threads[i], NULL, work, NULL);
      for (int i = 0; i < NUM_THREADS; i++) {
         while (pthread_tryjoin_np(threads[i], NULL) != 0)
            read_newest_counter(screen);
      }
   }
   return 0;
}
