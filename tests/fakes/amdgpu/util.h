/* SPDX-License-Identifier: MIT */

#pragma once

#include <stdint.h>
#include <time.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define EXPORT __attribute__((visibility("default")))
#define MIB (UINT64_C(1) << 20)
#define NS_PER_SECOND 1000000000

static inline uint64_t
monotonic_ns(void)
{
   struct timespec now;

   clock_gettime(CLOCK_MONOTONIC, &now);
   return (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

/* How far something that advances by `per_second` gets in `ns`. */
static inline uint64_t
scale_by_time(uint64_t per_second, uint64_t ns)
{
   return (uint64_t)((unsigned __int128)per_second * ns / NS_PER_SECOND);
}

/* The ioctl structures carry pointers as 64-bit integers. */
static inline void *
user_pointer(uint64_t address)
{
   return (void *)(uintptr_t)address;
}
