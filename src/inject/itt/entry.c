/* SPDX-License-Identifier: MIT */

/* The library that INTEL_LIBITTNOTIFY64 names. A static part of 2010 looks up each function by
 * name, and gets the generated stubs. Later ones call __itt_api_init(), and go straight to the
 * layer. */
#include "inject/entry.h"

#include "inject/itt/itt_functions.h"

const struct itt_exports *itt_layer;

__attribute__((constructor)) static void
start(void)
{
   itt_layer = glperfmon_itt_start();
}

/* NOLINTBEGIN(bugprone-reserved-identifier): ITT names it. */
LAYER_EXPORT void __itt_api_init(struct itt_static_part *part, int groups);

/* `groups` says which functions the caller cannot do without, and not which it may have. */
void
__itt_api_init(struct itt_static_part *part, int groups)
{
   if (part && part->slots)
      glperfmon_itt_serve(part);
}
/* NOLINTEND(bugprone-reserved-identifier) */
