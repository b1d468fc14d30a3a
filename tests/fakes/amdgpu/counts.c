/* SPDX-License-Identifier: MIT */

#include "counts.h"

#include <stdlib.h>

#include "fake_amdgpu.h"
#include "util.h"

struct count {
   struct count *next;
   struct target target;
   int64_t all_threads, main_thread;
};

static struct count *
find(struct count *list, struct target target)
{
   while (list && !target_equal(list->target, target))
      list = list->next;
   return list;
}

void
counts_add(struct count **list, struct target target, bool on_main_thread)
{
   struct count *count = find(*list, target);

   if (!count) {
      count = malloc(sizeof(*count));
      if (!count)
         abort();
      *count = (struct count){.next = *list, .target = target};
      *list = count;
   }
   count->all_threads++;
   count->main_thread += on_main_thread;
}

void
counts_clear(struct count **list)
{
   while (*list) {
      struct count *count = *list;

      *list = count->next;
      free(count);
   }
}

static int64_t
lookup(struct count *list, struct target target, bool main_thread_only)
{
   const struct count *count = find(list, target);

   if (!count)
      return 0;
   return main_thread_only ? count->main_thread : count->all_threads;
}

static int64_t
sum(const char *name, bool main_thread_only)
{
   struct scope scope;
   struct target target;
   int64_t total = 0;

   device_init();
   name = name ? scope_parse(name, &scope) : NULL;
   if (!name || !target_parse(name, &target))
      return -1;

   device_lock();
   for (unsigned i = 0; gpu_get(i) && !scope.client; i++) {
      if (!scope.gpu || scope.gpu == gpu_get(i))
         total += lookup(gpu_get(i)->counts, target, main_thread_only);
   }
   if (scope.client)
      total = lookup(scope.client->counts, target, main_thread_only);
   device_unlock();
   return total;
}

EXPORT int64_t
fake_amdgpu_count(const char *name)
{
   return sum(name, false);
}

EXPORT int64_t
fake_amdgpu_count_main_thread(const char *name)
{
   return sum(name, true);
}
