/* SPDX-License-Identifier: MIT */

/* Built twice, alike but for the name WORKER, so that each loads where the other was. */
#include "hitches.h"

SEPARATE static void
WORKER(void)
{
   WORK(HITCH_MS); /* hitch: plugin */
}

void
plugin_run(void)
{
   WORKER();
   STAY();
}

void
plugin_call(void (*function)(void))
{
   function();
   STAY();
}
