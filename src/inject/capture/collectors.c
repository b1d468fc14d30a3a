/* SPDX-License-Identifier: MIT */
#include "inject/capture/collectors.h"

#include "inject/capture/session.h"

#define MAX_COLLECTORS 4

/* The first NULL ends them. */
static const char *_Atomic groups[MAX_COLLECTORS + 1];

void
collectors_add(const char *group)
{
   struct session *session = session_get();

   for (unsigned i = 0; i < MAX_COLLECTORS; i++) {
      if (atomic_compare_exchange_strong(&groups[i], &(const char *){NULL}, group))
         break;
   }
   if (session)
      session->num_collectors++;
}

unsigned
collectors_count(void)
{
   unsigned count = 0;

   while (groups[count])
      count++;
   return count;
}

const char *
collectors_group(unsigned index)
{
   return groups[index];
}
