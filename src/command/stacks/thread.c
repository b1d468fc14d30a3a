/* SPDX-License-Identifier: MIT */
#include "command/stacks/thread.h"

#include <errno.h>
#include <stdlib.h>

#include "command/stacks/wait.h"
#include "command/support/fail.h"
#include "util/clock.h"

/* The time between two samples of a late frame. It doubles as the frame goes on, so that a long
 * load or a program that waits for input costs little, and it is never above 1/64 of the delay. */
#define MIN_PERIOD NS_PER_MS
#define MAX_PERIOD (32 * NS_PER_MS)
#define MIN_SAMPLES_OF_DELAY 64
#define PERIODS_PER_LOOK 3

/* Frames that are not late yet may be watched for this share of the time, and so much at once. */
#define EARLY_WATCH_DIVISOR 32
#define MAX_EARLY_CREDIT ((int64_t)(100 * NS_PER_MS))

#define MIN_STACK_COPY ((size_t)32 * 1024)
#define MAX_STACK_COPY ((size_t)2048 * 1024)

void
watched_thread_init(struct watched_thread *thread, struct modules *modules, pid_t pid)
{
   pid_t tid = sleeping_sampler_init(&thread->sleeping, pid, thread->tid);

   thread->read_error = tid ? 0 : errno;
   if (!address_space_init(&thread->space, modules, pid))
      thread->read_error = errno;
   if (!thread->read_error && !running_sampler_init(&thread->running, tid))
      thread->perf_error = errno;
   thread->sleep.stack_size = MIN_STACK_COPY;
}

void
watched_thread_finish(struct watched_thread *thread)
{
   running_sampler_finish(&thread->running);
   sleeping_sampler_finish(&thread->sleeping);
   address_space_finish(&thread->space);
   free(thread->sleep.stack);
}

static void
take_running(void *data, const struct running_sample *running)
{
   struct watched_thread *thread = data;
   struct call_chain chain;

   unwind(&thread->space, &running->snapshot, &chain);
   if (chain.depth) {
      struct stack_sample sample = {
         .time = running->snapshot.time,
         .weight = running->period,
         .is_steady = running->trigger == TRIGGER_STEADY,
         .is_in_kernel = running->is_in_kernel,
         .activity = running->trigger == TRIGGER_FAULTS ? ACTIVITY_FAULTING : ACTIVITY_RUNNING,
         .chain = &chain,
      };
      thread->take(thread->data, thread, &sample);
   }
}

static struct snapshot
copy_stack(struct watched_thread *thread, const struct whereabouts *where, uint64_t now)
{
   size_t size = thread->sleep.stack_size;
   char *stack = thread->sleep.stack = must_allocate(realloc(thread->sleep.stack, size));
   struct snapshot snapshot = {now, .stack = stack,
                               .stack_size =
                                  address_space_read(&thread->space, where->sp, stack, size)};

   registers_set(&snapshot.registers, REGISTER_SP, where->sp);
   registers_set(&snapshot.registers, REGISTER_PC, where->pc);
   return snapshot;
}

/* If the sleep began since the last look, `sample` stands for at most `max_new_weight`. */
static void
sample_sleep(struct watched_thread *thread, struct stack_sample sample, uint64_t max_new_weight)
{
   struct call_chain *chain = &thread->sleep.chain;
   struct schedule schedule;
   struct whereabouts where;
   struct snapshot snapshot;

   if (!sleeping_sampler_read_schedule(&thread->sleeping, &schedule) ||
       !sleeping_sampler_locate(&thread->sleeping, &where) || !where.sp)
      return;

   bool is_new = schedule.num_runs != thread->sleep.schedule.num_runs || !chain->depth ||
                 chain->needs_more_stack;
   if (is_new)
      snapshot = copy_stack(thread, &where, sample.time);
   sample.activity = wait_describe(&thread->sleeping, &thread->space, &where, &sample.target);
   bool is_of_one_sleep = sleeping_sampler_has_slept_since(&thread->sleeping, &schedule);

   if (is_of_one_sleep && is_new) {
      unwind(&thread->space, &snapshot, chain);
      chain->needs_more_stack &=
         snapshot.stack_size == thread->sleep.stack_size && snapshot.stack_size < MAX_STACK_COPY;
      thread->sleep.stack_size *= chain->needs_more_stack ? 4 : 1;
      thread->sleep.schedule = schedule;
      sample.weight = MIN2(sample.weight, max_new_weight);
   }
   sample.chain = chain;
   if (is_of_one_sleep && chain->depth && !chain->needs_more_stack)
      thread->take(thread->data, thread, &sample);
   else
      free(sample.target);
}

void
watched_thread_sample_sleep(struct watched_thread *thread, uint64_t now, uint64_t weight)
{
   thread->space.now = now;
   if (!thread->read_error)
      sample_sleep(thread, (struct stack_sample){now, weight, .is_steady = true}, weight);
}

void
watched_thread_glance(struct watched_thread *thread, uint64_t now, uint64_t period)
{
   thread->space.now = now;
   if (!thread->read_error && !thread->is_watched_closely)
      sample_sleep(thread, (struct stack_sample){now, period}, MIN_PERIOD);
}

/* By its deadline, a frame may have lost most of the time that it is going to. But we look at each
 * frame anyway, at about the same point, and it is a sign if the thread is not where it was in the
 * others. */
static bool
is_unusual(struct watched_thread *thread, const struct whereabouts *where)
{
   unsigned num_known = MIN2(thread->num_usual_places, ARRAY_SIZE(thread->usual_places));
   unsigned num_same = 0;

   for (unsigned i = 0; i < num_known; i++)
      num_same += thread->usual_places[i] == where->sp;
   if (!thread->is_watched_closely)
      thread->usual_places[thread->num_usual_places++ % ARRAY_SIZE(thread->usual_places)] =
         where->sp;
   return num_same * 4 < num_known && thread->early_credit > 0;
}

static void
update_credit(struct watched_thread *thread, uint64_t elapsed)
{
   int64_t change =
      thread->is_watched_early ? -(int64_t)elapsed : (int64_t)(elapsed / EARLY_WATCH_DIVISOR);

   thread->early_credit = MIN2(thread->early_credit + change, MAX_EARLY_CREDIT);
}

static uint64_t
period_for(int64_t lateness)
{
   uint64_t period = MIN_PERIOD;

   while (period < MAX_PERIOD && lateness >= (int64_t)(2 * period * MIN_SAMPLES_OF_DELAY))
      period *= 2;
   return period;
}

uint64_t
watched_thread_look(struct watched_thread *thread, uint64_t now, int64_t lateness)
{
   struct whereabouts where = {0};

   if (thread->read_error)
      return UINT64_MAX;
   if (!sleeping_sampler_locate(&thread->sleeping, &where))
      thread->read_error = errno ? errno : ESRCH;

   uint64_t period = period_for(lateness), pause = PERIODS_PER_LOOK * period;
   uint64_t elapsed = thread->is_watched_closely ? now - thread->last_look : period;

   update_credit(thread, now - thread->last_look);
   thread->is_watched_early = lateness < 0 && is_unusual(thread, &where);
   thread->is_watched_closely = !thread->read_error && (lateness >= 0 || thread->is_watched_early);
   thread->last_look = thread->space.now = now;
   running_sampler_set_close_period(&thread->running, thread->is_watched_closely ? period : 0);
   if (thread->is_watched_closely && where.sp)
      sample_sleep(thread, (struct stack_sample){now, elapsed}, pause);
   running_sampler_read(&thread->running, take_running, thread);
   return thread->is_watched_closely ? pause : UINT64_MAX;
}
