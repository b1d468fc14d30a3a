/* SPDX-License-Identifier: MIT */
#include "util/per_thread.h"

#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/mman.h>

void *
per_thread_take(struct per_thread_pool *pool)
{
   struct per_thread *block;
   int saved_errno = errno;

   for (block = pool->first; block; block = block->next) {
      if (!block->is_taken && !atomic_exchange(&block->is_taken, true))
         return block;
   }

   block = mmap(NULL, pool->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
   errno = saved_errno;
   if (block == MAP_FAILED)
      return NULL;

   *block = (struct per_thread){pool->first, pool, true};
   while (!atomic_compare_exchange_weak(&pool->first, &block->next, block))
      continue;
   return block;
}

static void
give_back(void *data)
{
   struct per_thread *block = data;

   block->pool->finish(block);
   block->is_taken = false;
}

void
per_thread_keep(struct per_thread *block)
{
   atomic_uint *key_plus_one = &block->pool->key_plus_one;
   pthread_key_t key;

   if (!*key_plus_one) {
      if (pthread_key_create(&key, give_back) != 0)
         return;
      if (!atomic_compare_exchange_strong(key_plus_one, &(unsigned){0}, key + 1))
         pthread_key_delete(key);
   }
   pthread_setspecific(*key_plus_one - 1, block);
}
