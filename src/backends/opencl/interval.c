/* SPDX-License-Identifier: MIT */
#include "backends/opencl/interval.h"

#include <pthread.h>
#include <stdatomic.h>
#include <utlist.h>

#define STILL_ACTIVE UINT64_MAX

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static atomic_uint num_active; /* also read without the lock */
static uint64_t next_number;
static struct opencl_interval *incomplete;

/* The commands since an interval last ended, for the one that continues it. */
static struct opencl_interval gap;

static void
lock(void)
{
   pthread_mutex_lock(&mutex);
}

static void
unlock(void)
{
   pthread_mutex_unlock(&mutex);
}

static void
watch_forks(void)
{
   pthread_atfork(lock, unlock, unlock);
}

void
opencl_intervals_init(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, watch_forks);
}

static uint64_t
outstanding(const struct opencl_interval *interval)
{
   return interval->end - interval->first - interval->num_counted;
}

static void
unlist(struct opencl_interval *interval)
{
   if (interval->prev)
      DL_DELETE(incomplete, interval);
   interval->prev = NULL;
}

bool
opencl_backend_is_counting(void)
{
   return num_active;
}

uint64_t
opencl_backend_number_command(void)
{
   lock();
   uint64_t number = next_number++;
   unlock();
   return number;
}

static void
add_command(struct opencl_interval *interval, uint64_t number, const struct opencl_totals *totals)
{
   if (number < interval->first || number >= interval->end)
      return;

   for (unsigned i = 0; i < OPENCL_NUM_QUERIES; i++)
      interval->totals.counts[i] += totals->counts[i];
   interval->totals.lacks_times |= totals->lacks_times;
   interval->num_counted++;
   if (!outstanding(interval))
      unlist(interval);
}

void
opencl_backend_count_command(uint64_t number, const struct opencl_totals *totals)
{
   struct opencl_interval *interval, *next;

   lock();
   add_command(&gap, number, totals);
   DL_FOREACH_SAFE (incomplete, interval, next)
      add_command(interval, number, totals);
   unlock();
}

static struct opencl_interval
interval_from_now(void)
{
   return (struct opencl_interval){.first = next_number, .end = STILL_ACTIVE};
}

void
opencl_interval_begin(struct opencl_interval *interval, const struct opencl_interval *previous)
{
   lock();
   unlist(interval);
   *interval = previous && gap.end && previous->end == gap.first ? gap : interval_from_now();
   DL_APPEND(incomplete, interval);
   num_active++;
   unlock();
}

bool
opencl_interval_end(struct opencl_interval *interval)
{
   lock();
   num_active--;
   interval->end = next_number;

   bool is_complete = !outstanding(interval);
   if (is_complete)
      unlist(interval);
   gap = interval_from_now();
   unlock();
   return is_complete;
}

void
opencl_interval_abandon(struct opencl_interval *interval)
{
   lock();
   num_active -= interval->end == STILL_ACTIVE;
   unlist(interval);
   unlock();
}

uint64_t
opencl_interval_outstanding(const struct opencl_interval *interval)
{
   lock();
   uint64_t count = outstanding(interval);
   unlock();
   return count;
}
