/* SPDX-License-Identifier: MIT */

/* The interface between the ITT collector, which owns the counts, and the backend, which reads them
 * for monitors. Neither sees the other's state. */
#ifndef BACKENDS_ITT_COLLECTOR_H
#define BACKENDS_ITT_COLLECTOR_H

#include "backends/itt_counters.h"

/* A counter that the program has made. */
struct itt_counter {
   const char *name;
   bool is_real;
   _Atomic uint64_t bits; /* of a uint64_t or a double */
};

/* What the backend can ask of the collector, on any thread. */
struct itt_collector {
   /* The process's running total for an ITT_QUERY_ index. */
   uint64_t (*total)(unsigned query);

   /* The program's counters. Their number only grows, and each lasts for ever. */
   unsigned (*num_counters)(void);
   const struct itt_counter *(*counter)(unsigned index);
};

/* Until this call, every total is 0. `collector` lasts for ever. */
void itt_backend_attach(const struct itt_collector *collector);

/* Whether any monitor of the group is active. */
bool itt_backend_is_counting(void);

static inline double
itt_real_of_bits(uint64_t bits)
{
   return (struct glperfmon_argument){.u64 = bits}.real;
}

#endif
