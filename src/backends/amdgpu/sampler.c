/* SPDX-License-Identifier: MIT */
#include "backends/amdgpu/sampler.h"

#include <pthread.h>
#include <signal.h>
#include <utlist.h>

#include "util/clock.h"
#include "util/seccomp.h"

/* An idle thread stays this long, so that a monitor for each frame is not a thread for each. */
#define LINGER (250 * NS_PER_MS)

struct job {
   struct device *device; /* NULL when there is nothing to read */
   enum channel channel;
   uint64_t due;
};

static struct {
   pthread_mutex_t mutex;
   pthread_cond_t asked, answered;
   struct subscription *subscriptions;
   struct schedule schedule;
   uint64_t asleep_until; /* 0 while the thread is awake */
   bool initialized;
   bool has_thread;
} sampler = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER};

static void
lock(void)
{
   pthread_mutex_lock(&sampler.mutex);
}

static void
unlock(void)
{
   pthread_mutex_unlock(&sampler.mutex);
}

static void
set_wanted(struct subscription *subscription, uint32_t channels)
{
   if (channels && !subscription->wanted)
      DL_APPEND(sampler.subscriptions, subscription);
   else if (!channels && subscription->wanted)
      DL_DELETE(sampler.subscriptions, subscription);
   subscription->wanted = channels;
}

static struct job
next_job(void)
{
   struct job job = {.due = UINT64_MAX};
   const struct subscription *subscription;

   DL_FOREACH (sampler.subscriptions, subscription) {
      for (uint32_t left = subscription->wanted; left; left &= left - 1) {
         enum channel channel = __builtin_ctz(left);
         const struct channel_times *times = &subscription->device->times[channel];
         uint64_t due = subscription->unanswered & CHANNEL_BIT(channel)
                           ? schedule_first_read(channel, times, subscription->begun_at)
                           : times->next_routine_read;

         if (due < job.due)
            job = (struct job){subscription->device, channel, due};
      }
   }
   return job;
}

/* A failed read, whose `reading` is NULL, is an answer too: nobody waits for a GPU to recover. */
static void
answer(struct subscription *subscription, enum channel channel, const uint64_t *reading)
{
   for (unsigned i = 0; reading && i < subscription->num_gauges; i++) {
      if (subscription->gauges[i].channel == channel)
         gauge_add(&subscription->gauges[i], *reading);
   }

   subscription->unanswered &= ~CHANNEL_BIT(channel);
   if (!subscription->active)
      set_wanted(subscription, subscription->unanswered);
}

/* Drops the lock while it reads. Meanwhile the job's monitors and contexts may all go. */
static void
run_job(struct job job, uint64_t start)
{
   struct subscription *subscription, *next;
   uint64_t reading;

   device_retain(job.device);
   unlock();
   bool failed = channel_read(job.channel, node_descriptor(&job.device->node), &reading) != 0;
   lock();

   schedule_note_read(&sampler.schedule, job.channel, &job.device->times[job.channel], start,
                      clock_now_ns());
   DL_FOREACH_SAFE (sampler.subscriptions, subscription, next) {
      if (subscription->device == job.device && subscription->wanted & CHANNEL_BIT(job.channel) &&
          subscription->begun_at <= start)
         answer(subscription, job.channel, failed ? NULL : &reading);
   }

   unlock();
   pthread_cond_broadcast(&sampler.answered);
   device_release(job.device);
   lock();
}

static void
sleep_until(uint64_t time)
{
   struct timespec deadline = {.tv_sec = time / NS_PER_S, .tv_nsec = time % NS_PER_S};

   sampler.asleep_until = time;
   pthread_cond_clockwait(&sampler.asked, &sampler.mutex, CLOCK_MONOTONIC, &deadline);
   sampler.asleep_until = 0;
}

static void *
run_thread(void *unused)
{
   uint64_t leave_at = 0;

   pthread_setname_np(pthread_self(), "glperfmon-gpu");

   lock();
   for (;;) {
      struct job job = next_job();
      uint64_t now = clock_now_ns();

      if (job.device || !leave_at)
         leave_at = now + LINGER;
      if (now >= leave_at)
         break;

      uint64_t start = job.device ? schedule_throttle(&sampler.schedule, job.due) : leave_at;
      if (start <= now)
         run_job(job, now);
      else
         sleep_until(start);
   }
   sampler.has_thread = false;
   unlock();
   return NULL;
}

/* The thread is detached, because joining it could mean waiting for a read. */
static bool
ensure_thread(void)
{
   pthread_attr_t attributes;
   pthread_t thread;
   sigset_t all_signals;

   if (sampler.has_thread || seccomp_is_confined() || pthread_attr_init(&attributes) != 0)
      return sampler.has_thread;

   sigfillset(&all_signals);
   sampler.has_thread = pthread_attr_setsigmask_np(&attributes, &all_signals) == 0 &&
                        pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED) == 0 &&
                        pthread_create(&thread, &attributes, run_thread, NULL) == 0;
   pthread_attr_destroy(&attributes);
   return sampler.has_thread;
}

/* The child has none of the threads that were waiting. It gets a sampler when it needs one. */
static void
recover_in_child(void)
{
   pthread_cond_init(&sampler.asked, NULL);
   pthread_cond_init(&sampler.answered, NULL);
   sampler.has_thread = false;
   sampler.asleep_until = 0;
   unlock();
}

static void
prepare_for_forks(void)
{
   pthread_atfork(lock, unlock, recover_in_child);
}

void
sampler_init(const struct glperfmon_host *host)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, prepare_for_forks);

   lock();
   if (!sampler.initialized)
      schedule_init(&sampler.schedule, host);
   sampler.initialized = true;
   unlock();
}

void
sampler_begin(struct subscription *subscription)
{
   uint32_t channels = 0;

   lock();
   for (unsigned i = 0; i < subscription->num_gauges; i++) {
      gauge_clear(&subscription->gauges[i]);
      channels |= CHANNEL_BIT(subscription->gauges[i].channel);
   }
   subscription->begun_at = clock_now_ns();
   subscription->unanswered = channels;
   subscription->active = true;
   set_wanted(subscription, channels);
   ensure_thread();

   /* Waking the thread is a system call, and no use if it could not read any sooner. */
   bool wake = schedule_throttle(&sampler.schedule, subscription->begun_at) < sampler.asleep_until;
   unlock();

   if (wake)
      pthread_cond_signal(&sampler.asked);
}

void
sampler_end(struct subscription *subscription)
{
   lock();
   subscription->active = false;
   set_wanted(subscription, subscription->unanswered);
   unlock();
}

static void
wait_until_done(const struct subscription *subscription)
{
   int cancel_state;

   /* A thread that was cancelled here would take the lock with it. */
   pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
   while (subscription->wanted)
      pthread_cond_wait(&sampler.answered, &sampler.mutex);
   pthread_setcancelstate(cancel_state, NULL);
}

bool
sampler_is_done(struct subscription *subscription, bool wait)
{
   lock();
   /* Without a thread no reading will come, and the gauges stay as they are. */
   if (subscription->wanted && !ensure_thread())
      set_wanted(subscription, 0);
   if (wait)
      wait_until_done(subscription);

   bool done = !subscription->wanted;
   unlock();
   return done;
}

void
sampler_cancel(struct subscription *subscription)
{
   lock();
   set_wanted(subscription, 0);
   unlock();
}
