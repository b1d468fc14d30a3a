/* SPDX-License-Identifier: MIT */

/* Calls every function of the 2010 interface, by the old protocol or through the real static part.
 */
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#ifdef WITH_STATIC_PART
#include <ittnotify.h>
#include <legacy/ittnotify.h>
#define ITT(name, ...) (__itt_##name(__VA_ARGS__))
#define NEW_ADDRESS(address) (&(void *){address})
#else
#include "itt_2010.h"
#endif

#define PAUSE_US 2000

static char objects[8];

static void
wait_on_sync_objects(void)
{
   ITT(sync_create, &objects[0], "mutex", "old name", 0);
   ITT(sync_rename, &objects[0], "plain");
   ITT(sync_set_name, &objects[1], "spin", "fast", 0);
   ITT(notify_sync_name, &objects[2], "barrier...", 7, "legacy...", 6, 0);

#define WAIT_TWICE(prefix, object)                                                                 \
   ITT(prefix##_prepare, object);                                                                  \
   usleep(PAUSE_US);                                                                               \
   ITT(prefix##_acquired, object);                                                                 \
   ITT(prefix##_releasing, object);                                                                \
   ITT(prefix##_prepare, object);                                                                  \
   usleep(PAUSE_US);                                                                               \
   ITT(prefix##_cancel, object)

   WAIT_TWICE(sync, &objects[0]);
   WAIT_TWICE(fsync, &objects[1]);
   WAIT_TWICE(notify_sync, &objects[2]);
   ITT(sync_destroy, &objects[0]);
   WAIT_TWICE(sync, &objects[0]);
}

static void
model(void)
{
   void *site = NULL, *task = NULL, *instance = NULL;

   ITT(model_site_begin, &site, &instance, "site");
   ITT(model_task_begin, &task, &instance, "chunk");
   ITT(model_lock_acquire, &objects[1]);
   usleep(PAUSE_US);
   ITT(model_lock_release, &objects[1]);
   ITT(model_disable_push, 0);
   ITT(model_task_begin, &task, &instance, "disabled");
   ITT(model_clear_uses, objects);
   ITT(model_task_end, &task, &instance);
   ITT(model_disable_pop);
   ITT(model_task_end, &task, &instance);
   ITT(model_site_end, &site, &instance);

   ITT(model_record_allocation, objects, sizeof(objects));
   ITT(model_induction_uses, objects, sizeof(objects));
   ITT(model_reduction_uses, objects, sizeof(objects));
   ITT(model_observe_uses, objects, sizeof(objects));
   ITT(model_clear_uses, objects);
   ITT(model_record_deallocation, objects);
}

static void
use_heap(void)
{
   void *heap = (void *)ITT(heap_function_create, "pool_alloc", "pools");

   /* A collector that took these for pointers to addresses would crash. */
   void *first = (void *)16, *second = (void *)32;

   ITT(heap_allocate_begin, heap, (size_t)100, 0);
   ITT(heap_allocate_end, heap, NEW_ADDRESS(first), (size_t)100, 0);
   ITT(heap_allocate_begin, heap, (size_t)7, 0);
   ITT(heap_allocate_end, heap, NEW_ADDRESS(NULL), (size_t)7, 0);
   ITT(heap_reallocate_begin, heap, first, (size_t)250, 0);
   ITT(heap_reallocate_end, heap, first, NEW_ADDRESS(second), (size_t)250, 0);
   ITT(heap_free_begin, heap, second);
   ITT(heap_free_end, heap, second);
   ITT(heap_internal_access_begin);
   ITT(heap_internal_access_end);

   ITT(memory_read, objects, sizeof(objects));
   ITT(memory_write, objects, sizeof(objects));
   ITT(memory_update, objects, sizeof(objects));
}

static void
mark(void)
{
   int event = (int)ITT(event_create, "load...", 4), phase = (int)ITT(mark_create, "phase");
   void *frame = (void *)ITT(frame_create, "game");

   ITT(frame_begin, frame);
   ITT(event_start, event);
   ITT(mark, phase, "own");
   usleep(PAUSE_US);
   ITT(mark_off, phase);
   ITT(event_end, event);
   ITT(frame_end, frame);
   ITT(mark_global, phase, "shared");
   printf("bad handle %d\n", (int)ITT(event_start, phase));
}

static void
count(void)
{
   void *counter = (void *)ITT(counter_create, "enemies", "game");

   ITT(counter_inc, counter);
   ITT(pause);
   ITT(counter_inc_delta, counter, 10ULL);
   ITT(memory_read, objects, sizeof(objects));
   ITT(resume);
   ITT(counter_inc_delta, counter, 100ULL);
   ITT(counter_destroy, counter);
   counter = (void *)ITT(counter_create, "enemies", "game");
   ITT(counter_inc, counter);
}

static void
set_states(void)
{
   int first = (int)ITT(state_set, 5);
   printf("state %d %d\n", first, (int)ITT(state_get));

   first = (int)ITT(thr_mode_set, 1, 2);
   ITT(memory_read, objects, sizeof(objects));
   printf("thread mode %d %d\n", first, (int)ITT(thr_mode_set, 1, 1));

   first = (int)ITT(obj_mode_set, 2, 2);
   ITT(memory_read, objects, sizeof(objects));
   printf("object mode %d %d\n", first, (int)ITT(obj_mode_set, 2, 1));
   printf("%.15s\n", (const char *)ITT(api_version));
}

static void *
be_callee(void *caller)
{
   ITT(thr_name_set, "worker...", 6);
   ITT(stack_callee_enter, caller);
   usleep(PAUSE_US);
   ITT(mark_global_off, (int)ITT(mark_create, "phase"));
   ITT(stack_callee_leave, caller);
   return NULL;
}

static void *
be_ignored(void *in_the_old_spelling)
{
   if (in_the_old_spelling)
      ITT(thr_ignore);
   else
      ITT(thread_ignore);
   use_heap();
   return NULL;
}

static void
run_thread(void *(*function)(void *), void *data)
{
   pthread_t thread;

   pthread_create(&thread, NULL, function, data);
   pthread_join(thread, NULL);
}

int
main(void)
{
   ITT(thread_set_name, "main");
   wait_on_sync_objects();
   model();
   use_heap();
   mark();
   count();
   set_states();
   run_thread(be_ignored, NULL);
   run_thread(be_ignored, objects);

   void *caller = (void *)ITT(stack_caller_create);
   run_thread(be_callee, caller);
   ITT(stack_caller_destroy, caller);
   ITT(stack_callee_enter, caller);
   return 0;
}
