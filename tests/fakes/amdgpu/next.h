/* SPDX-License-Identifier: MIT */

/* Reaches the functions that this library hides. */

#pragma once

#include <stdatomic.h>

void *next_lookup(const char *name);

/* Resolved on first use, since other libraries' constructors may run before this one's. */
#define NEXT(function)                                                                             \
   __extension__({                                                                                 \
      static void *_Atomic cached;                                                                 \
      void *address = atomic_load_explicit(&cached, memory_order_relaxed);                         \
      if (!address) {                                                                              \
         address = next_lookup(#function);                                                         \
         atomic_store_explicit(&cached, address, memory_order_relaxed);                            \
      }                                                                                            \
      (__typeof__(&(function)))address;                                                            \
   })
