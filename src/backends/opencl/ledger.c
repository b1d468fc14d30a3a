/* SPDX-License-Identifier: MIT */
#include "backends/opencl/ledger.h"

#include <utlist.h>

#define STILL_OPEN UINT64_MAX

const struct opencl_collector *_Atomic ledger_collector;
atomic_uint ledger_watchers;
pthread_mutex_t ledger_lock = PTHREAD_MUTEX_INITIALIZER;

static uint64_t next_ticket;
static struct ledger_account *unsettled;

/* The commands since an account was last closed, for the one that continues it. */
static struct ledger_account gap;

static void
lock(void)
{
   pthread_mutex_lock(&ledger_lock);
}

static void
unlock(void)
{
   pthread_mutex_unlock(&ledger_lock);
}

static void
watch_forks(void)
{
   pthread_atfork(lock, unlock, unlock);
}

void
ledger_init(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, watch_forks);
}

static uint64_t
outstanding(const struct ledger_account *account)
{
   return account->end - account->first - account->num_credited;
}

static void
unlist(struct ledger_account *account)
{
   if (account->prev)
      DL_DELETE(unsettled, account);
   account->prev = NULL;
}

uint64_t
ledger_take_ticket(void)
{
   return next_ticket++;
}

static void
credit(struct ledger_account *account, uint64_t ticket, const struct opencl_totals *totals)
{
   if (ticket < account->first || ticket >= account->end)
      return;

   for (unsigned i = 0; i < OPENCL_NUM_QUERIES; i++)
      account->totals.counts[i] += totals->counts[i];
   account->num_credited++;
   if (!outstanding(account))
      unlist(account);
}

void
ledger_credit(uint64_t ticket, const struct opencl_totals *totals)
{
   struct ledger_account *account, *next;

   credit(&gap, ticket, totals);
   DL_FOREACH_SAFE (unsettled, account, next)
      credit(account, ticket, totals);
}

static struct ledger_account
account_from_now(void)
{
   return (struct ledger_account){.first = next_ticket, .end = STILL_OPEN};
}

void
ledger_open(struct ledger_account *account, const struct ledger_account *previous)
{
   lock();
   unlist(account);
   *account = previous && gap.end && previous->end == gap.first ? gap : account_from_now();
   DL_APPEND(unsettled, account);
   ledger_watchers++;
   unlock();
}

void
ledger_close(struct ledger_account *account)
{
   lock();
   ledger_watchers--;
   account->end = next_ticket;
   if (!outstanding(account))
      unlist(account);
   gap = account_from_now();
   unlock();
}

void
ledger_abandon(struct ledger_account *account)
{
   lock();
   ledger_watchers -= account->end == STILL_OPEN;
   unlist(account);
   unlock();
}

uint64_t
ledger_outstanding(const struct ledger_account *account)
{
   lock();
   uint64_t count = outstanding(account);
   unlock();
   return count;
}
