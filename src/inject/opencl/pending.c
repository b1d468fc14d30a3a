/* SPDX-License-Identifier: MIT */
#include "inject/opencl/pending.h"

#include <stdlib.h>
#include <utlist.h>

#include "inject/opencl/layer.h"
#include "inject/opencl/timeline.h"
#include "util/log.h"

/* Commands that no callback retires are searched for whenever the backlog has doubled. */
#define MIN_BACKLOG_TO_SEARCH 1024

/* Kept for reuse: malloc() is slow for a block that another thread frees. */
#define MAX_SPARE 4096

static const struct opencl_totals invalid = {{[OPENCL_QUERY_CL_INVALID_EVENTS] = 1}};
static const struct opencl_totals untimed = {{[OPENCL_QUERY_CL_COMMANDS] = 1}};

/* A command stays here and on its queue while it is held: once until it is retired, and once by
 * each thread that is using its event with the lock released. */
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

/* An address needs less stirring than uthash gives it. */
static unsigned
hash_of(cl_event event)
{
   return (uintptr_t)event * UINT64_C(0x9e3779b97f4a7c15) >> 32;
}

static struct command *
find(cl_event event)
{
   struct command *command;

   HASH_FIND_BYHASHVALUE(hh, by_event, &event, sizeof(cl_event), hash_of(event), command);
   return command;
}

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
unlock_and_drop(struct command *command)
{
   cl_event finished = command && !--command->num_holds ? command->event : NULL;

   if (finished) {
      HASH_DELETE(hh, by_event, command);
      DL_DELETE(command->queue->pending, command);
      count_pending();
      recycle(command);
   }
   pthread_mutex_unlock(&ledger_lock);
   if (finished)
      below.clReleaseEvent(finished);
}

static struct command *
hold(struct command *command)
{
   if (command)
      command->num_holds++;
   return command;
}

/* The span is written under the lock, so a thread that finds the command retired may _exit(). */
static void
retire(struct command *command, const struct outcome *outcome)
{
   if (!command || command->is_retired)
      return;

   struct opencl_totals totals = invalid;
   if (outcome_is_sound(outcome, command)) {
      totals = outcome_totals(outcome, command);
      timeline_write_command(command, outcome);
   }
   ledger_credit(command->ticket, &totals);
   command->is_retired = true;
   command->num_holds--;
}

static void CL_CALLBACK
on_end(cl_event event, cl_int status, void *queue)
{
   struct outcome outcome = outcome_read(queue, event, status);

   pthread_mutex_lock(&ledger_lock);
   struct command *command = hold(find(event));
   retire(command, &outcome);
   unlock_and_drop(command);
}

/* Retires a held command if it has ended, and returns its status. Releases the lock meanwhile. */
static cl_int
poll_command(struct command *command)
{
   struct outcome outcome;
   cl_int status = CL_INVALID_EVENT;

   if (command->is_retired)
      return CL_COMPLETE;

   pthread_mutex_unlock(&ledger_lock);
   below.clGetEventInfo(command->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(status), &status,
                        NULL);
   if (status <= CL_COMPLETE)
      outcome = outcome_read(command->queue, command->event, status);
   pthread_mutex_lock(&ledger_lock);

   if (status <= CL_COMPLETE)
      retire(command, &outcome);
   return status;
}

static bool
collect_queue(struct queue *queue, bool thorough)
{
   bool is_running = false;

   pthread_mutex_lock(&ledger_lock);
   struct command *command = hold(queue->pending);

   /* Other threads must not be able to keep us here by enqueuing. */
   uint64_t last_ticket = command ? command->prev->ticket : 0;
   while (command) {
      cl_int status = poll_command(command);
      bool goes_on = command->ticket < last_ticket && (thorough || status <= CL_COMPLETE);
      struct command *next = goes_on ? hold(command->next) : NULL;

      is_running |= status == CL_RUNNING;
      unlock_and_drop(command);
      pthread_mutex_lock(&ledger_lock);
      command = next;
   }
   pthread_mutex_unlock(&ledger_lock);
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

   pthread_mutex_lock(&ledger_lock);
   struct command *command = hold(find(event));
   if (command)
      poll_command(command);
   unlock_and_drop(command);
}

static void
collect_at_exit(void)
{
   pending_collect(true);
}

/* Not earlier: handlers run in reverse, and ours must come before those that end the driver. */
static void
watch_exit(void)
{
   atexit(collect_at_exit);
}

static void
credit_at_once(const struct opencl_totals *totals)
{
   pthread_mutex_lock(&ledger_lock);
   ledger_credit(ledger_take_ticket(), totals);
   pthread_mutex_unlock(&ledger_lock);
}

/* Returns a copy that the caller holds, or NULL without memory. */
static struct command *
insert(const struct command *original)
{
   struct command *command = original->queue ? allocate() : NULL;

   if (!command)
      return NULL;

   *command = *original;
   HASH_ADD_BYHASHVALUE(hh, by_event, event, sizeof(cl_event), hash_of(command->event), command);
   if (!hash_added(command)) {
      recycle(command);
      return NULL;
   }

   command->num_holds = 2;
   command->ticket = ledger_take_ticket();
   DL_APPEND(command->queue->pending, command);
   count_pending();
   return command;
}

void
pending_add(const struct command *original)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   if (!original->event) {
      credit_at_once(&untimed);
      return;
   }

   pthread_mutex_lock(&ledger_lock);
   struct command *command = insert(original);
   pthread_mutex_unlock(&ledger_lock);
   if (!command) {
      log_once("an OpenCL command was not measured: out of memory");
      credit_at_once(&invalid);
      below.clReleaseEvent(original->event);
      return;
   }

   pthread_once(&once, watch_exit);
   if (command->queue->facts.has_callbacks)
      below.clSetEventCallback(command->event, CL_COMPLETE, on_end, command->queue);

   pthread_mutex_lock(&ledger_lock);
   unlock_and_drop(command);

   if (unlikely(num_pending >= backlog_to_search)) {
      pending_collect(true);
      backlog_to_search = MAX2(2 * num_pending, MIN_BACKLOG_TO_SEARCH);
   }
}

bool
pending_holds(cl_event event)
{
   pthread_mutex_lock(&ledger_lock);
   bool is_held = find(event);
   pthread_mutex_unlock(&ledger_lock);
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
