/* SPDX-License-Identifier: MIT */

/* What the collector counts and the backend reads. */
#ifndef BACKENDS_ITT_TOTALS_H
#define BACKENDS_ITT_TOTALS_H

#include "backends/itt_counters.h"
#include "util/per_thread.h"

#define ITT_MAX_LISTED_COUNTERS 512

/* Each thread adds to its own, which outlast it. */
struct itt_tallies {
   struct per_thread block;
   _Atomic uint64_t counts[ITT_NUM_QUERIES];
};

/* One of the program's own. */
struct itt_counter {
   const char *name;
   bool is_real;
   _Atomic uint64_t bits; /* of a uint64_t or a double */
};

struct itt_totals {
   /* How many queries and recordings are measuring. A pause sets the sign bit. */
   atomic_int gate;
   struct per_thread_pool threads; /* whose blocks start with struct itt_tallies */

   atomic_uint num_counters;
   struct itt_counter *_Atomic counters[ITT_MAX_LISTED_COUNTERS];
};

extern __attribute__((visibility("hidden"))) struct itt_totals itt_totals;

uint64_t itt_total(unsigned query);

static inline double
itt_real_of_bits(uint64_t bits)
{
   return (struct glperfmon_argument){.u64 = bits}.real;
}

#endif
