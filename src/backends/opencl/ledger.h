/* SPDX-License-Identifier: MIT */

/* Where the OpenCL collector and the backend meet. A command takes a ticket when it is enqueued,
 * and is credited, whenever it finishes, to each account whose range has that ticket. */
#ifndef BACKENDS_OPENCL_LEDGER_H
#define BACKENDS_OPENCL_LEDGER_H

#include <pthread.h>
#include <stdatomic.h>

#include "opencl_counters.h"

struct opencl_totals {
   uint64_t counts[OPENCL_NUM_QUERIES];
};

/* All zeroes is a closed account with nothing outstanding. */
struct ledger_account {
   struct ledger_account *prev, *next; /* `prev` is NULL once it is settled */
   uint64_t first, end;                /* tickets; `end` is UINT64_MAX while it is open */
   uint64_t num_credited;
   struct opencl_totals totals;
};

/* What the backend can ask of the collector. The lock is not held. */
struct opencl_collector {
   /* Credits finished commands that the driver has not announced. A thorough search looks at all
    * of them, and says whether one is running. */
   bool (*collect)(bool thorough);
   void (*flush)(void);
   bool (*has_open_user_events)(void);
};

/* NULL until the program starts OpenCL. */
extern const struct opencl_collector *_Atomic ledger_collector;

/* Commands are followed only while this is above 0. */
extern atomic_uint ledger_watchers;

/* Guards the collector's commands too. The driver is never called under it, since its callbacks
 * take it, perhaps under locks of their own. */
extern pthread_mutex_t ledger_lock;

/* Comes before any use of the lock. */
void ledger_init(void);

/* For the collector, under the lock. */
uint64_t ledger_take_ticket(void);
void ledger_credit(uint64_t ticket, const struct opencl_totals *totals);

/* For the backend. `previous`, which may be NULL, has just been closed. */
void ledger_open(struct ledger_account *account, const struct ledger_account *previous);
void ledger_close(struct ledger_account *account);
void ledger_abandon(struct ledger_account *account);

/* At 0 the account's totals are final. */
uint64_t ledger_outstanding(const struct ledger_account *account);

#endif
