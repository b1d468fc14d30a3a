/* SPDX-License-Identifier: MIT */

/* A block of memory for each thread that asks. When a thread ends, its block waits for the next
 * one, so others can walk the list at any time. Nothing here locks or calls malloc(). */
#ifndef UTIL_PER_THREAD_H
#define UTIL_PER_THREAD_H

#include <stdatomic.h>
#include <stddef.h>

/* The first member of a block. */
struct per_thread {
   struct per_thread *next;
   struct per_thread_pool *pool;
   atomic_bool is_taken;
};

struct per_thread_pool {
   size_t size;
   void (*finish)(void *block); /* on its thread, as that ends */
   struct per_thread *_Atomic first;
   atomic_uint key_plus_one;
};

/* A new block is zeroed, and a used one is as `finish` left it. NULL without memory. */
void *per_thread_take(struct per_thread_pool *pool);

/* Has the block finished when the calling thread ends. The C library may allocate here, and the
 * allocator may call us, so the thread must already be able to find the block. */
void per_thread_keep(struct per_thread *block);

#endif
