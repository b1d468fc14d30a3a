/* SPDX-License-Identifier: MIT */
#include "inject/opencl/pending.h"

#include <pthread.h>
#include <stdlib.h>
#include <utlist.h>

#include "inject/opencl/layer.h"
#include "inject/opencl/timeline.h"
#include "util/log.h"

/* Some commands get no callback, so we look for finished ones whenever the backlog has doubled. */
#define MIN_BACKLOG_TO_SEARCH 1024
#define MAX_SPARE 4096

static const struct opencl_totals invalid = {{[OPENCL_QUERY_CL_INVALID_EVENTS] = 1}};
static const struct opencl_totals untimed = {{[OPENCL_QUERY_CL_COMMANDS] = 1}};

/* A command stays in this table and on its queue while it has a reference: one until it is retired,
 * and one for each thread that is using its event with the lock released. */
static struct command *by_event;

static struct command *spare;
static unsigned num_spare;

/* These two are read without the lock. */
static atomic_uint num_pending, backlog_to_search = MIN_BACKLOG_TO_SEARCH;

static void
count_pending(void)
{
   atomic_store_explicit(&num_pending, HASH_COUNT(by_event), memory_order_release);
}

static struct command *
find(cl_event event)
{
   struct command *command;

   HASH_FIND_PTR(by_event, &event, command);
   return command;
}

/* Commands are reused, because malloc() is slow for a block that the driver's thread frees. */
static struct command *
allocate(void)
{
   struct command *command = spare;

   if (!command)
      return malloc(sizeof(*command));

   spare = command->next;
   num_spare--;
   return command;
}

static void
recycle(struct command *command)
{
   if (num_spare == MAX_SPARE) {
      free(command);
      return;
   }
   LL_PREPEND(spare, command);
   num_spare++;
}

static void
unlock_and_unreference(struct command *command)
{
   cl_event finished = command && !--command->num_references ? command->event : NULL;

   if (finished) {
      HASH_DELETE(hh, by_event, command);
      DL_DELETE(command->queue->pending, command);
      count_pending();
      recycle(command);
   }
   layer_unlock();
   if (finished)
      below.clReleaseEvent(finished);
}

static struct command *
reference(struct command *command)
{
   if (command)
      command->num_references++;
   return command;
}

/* Counts and records a command that has ended. This happens under the lock, so that the span is
 * in the recording before another thread can learn that the command is done, and call _exit(). */
static void
retire(struct command *command, const struct outcome *outcome)
{
   if (!command || command->is_retired)
      return;

   struct opencl_totals totals = outcome_totals(outcome, command);
   if (outcome_has_duration(outcome, command))
      timeline_write_command(command, outcome);
   opencl_backend_count_command(command->number, &totals);
   command->is_retired = true;
   command->num_references--;
}

static void CL_CALLBACK
on_end(cl_event event, cl_int status, void *queue)
{
   struct outcome outcome = outcome_read(queue, event, status);

   layer_lock();
   struct command *command = reference(find(event));
   retire(command, &outcome);
   unlock_and_unreference(command);
}

/* Retires a referenced command if it has ended, and returns its status. Releases the lock
 * meanwhile. */
static cl_int
poll_command(struct command *command)
{
   struct outcome outcome;
   cl_int status = CL_INVALID_EVENT;

   if (command->is_retired)
      return CL_COMPLETE;

   layer_unlock();
   below.clGetEventInfo(command->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(status), &status,
                        NULL);
   if (status <= CL_COMPLETE)
      outcome = outcome_read(command->queue, command->event, status);
   layer_lock();

   if (status <= CL_COMPLETE)
      retire(command, &outcome);
   return status;
}

static bool
collect_queue(struct queue *queue, bool thorough)
{
   bool is_running = false;

   layer_lock();
   struct command *command = reference(queue->pending);

   /* Other threads must not be able to keep us here by enqueuing. */
   uint64_t last_number = command ? command->prev->number : 0;
   while (command) {
      cl_int status = poll_command(command);
      bool goes_on = command->number < last_number && (thorough || status <= CL_COMPLETE);
      struct command *next = goes_on ? reference(command->next) : NULL;

      is_running |= status == CL_RUNNING;
      unlock_and_unreference(command);
      layer_lock();
      command = next;
   }
   layer_unlock();
   return is_running;
}

bool
pending_collect(bool thorough)
{
   bool is_running = false;

   for (struct queue *queue = all_queues; queue && num_pending; queue = queue->next)
      is_running |= collect_queue(queue, thorough);
   return is_running;
}

void
pending_collect_event(cl_event event)
{
   if (!num_pending)
      return;

   layer_lock();
   struct command *command = reference(find(event));
   if (command)
      poll_command(command);
   unlock_and_unreference(command);
}

static void
collect_at_exit(void)
{
   pending_collect(true);
}

/* Exit handlers run in reverse order. Ours is registered at the first command, when the driver has
 * registered its own, so that it runs while the driver still works. */
static void
watch_exit(void)
{
   atexit(collect_at_exit);
}

static void
count_at_once(const struct opencl_totals *totals)
{
   opencl_backend_count_command(opencl_backend_number_command(), totals);
}

/* Returns a copy with a reference for the caller, or NULL without memory. */
static struct command *
insert(const struct command *original)
{
   struct command *command = original->queue ? allocate() : NULL;

   if (!command)
      return NULL;

   *command = *original;
   HASH_ADD_PTR(by_event, event, command);
   if (!hash_added(command)) {
      recycle(command);
      return NULL;
   }

   command->num_references = 2;
   command->number = opencl_backend_number_command();
   DL_APPEND(command->queue->pending, command);
   count_pending();
   return command;
}

void
pending_add(const struct command *original)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   if (!original->event) {
      count_at_once(&untimed);
      return;
   }

   layer_lock();
   struct command *command = insert(original);
   layer_unlock();
   if (!command) {
      log_once("an OpenCL command was not measured: out of memory");
      count_at_once(&invalid);
      below.clReleaseEvent(original->event);
      return;
   }

   pthread_once(&once, watch_exit);
   if (command->queue->facts.has_callbacks)
      below.clSetEventCallback(command->event, CL_COMPLETE, on_end, command->queue);

   layer_lock();
   unlock_and_unreference(command);

   if (unlikely(num_pending >= backlog_to_search)) {
      pending_collect(true);
      backlog_to_search = MAX2(2 * num_pending, MIN_BACKLOG_TO_SEARCH);
   }
}

bool
pending_holds(cl_event event)
{
   layer_lock();
   bool is_held = find(event);
   layer_unlock();
   return is_held;
}

void
pending_forget(void)
{
   by_event = NULL;
   count_pending();
   for (struct queue *queue = all_queues; queue; queue = queue->next)
      queue->pending = NULL;
}
