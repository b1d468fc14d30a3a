/* SPDX-License-Identifier: MIT */
#include "util/quirks.h"

#include <string.h>

#include "util/macros.h"

#define TILER (QUIRK_POLL_BLOCKS | QUIRK_QUERY_SPLITS_PASS)

/* The first whose text is part of the renderer's name applies. */
static const struct {
   const char *text;
   unsigned quirks;
} drivers[] = {
   /* zink and virgl reach llvmpipe through a queue, and so behave as a GPU does. */
   {"(llvmpipe", QUIRK_RENDERS_ON_THREADS},
   {"(LLVMPIPE", QUIRK_TIMESTAMP_NEEDS_FLUSH},
   {"llvmpipe", QUIRK_SOFTWARE | QUIRK_RENDERS_ON_THREADS | QUIRK_TIMESTAMP_NEEDS_FLUSH},
   {"softpipe", QUIRK_SOFTWARE | QUIRK_RENDERS_IN_CALLS | QUIRK_MISCOUNTS_TIMESTAMPS |
                   QUIRK_MISCOUNTS_PRIMITIVES},
   {"Apple ", TILER | QUIRK_COSTLY_VERTEX_COUNT}, /* asahi */
   {"Mali", TILER},                               /* panfrost and lima */
   {"Panfrost", TILER},
   {"V3D", TILER}, /* v3d and vc4 */
   {"Adreno", TILER},
   {"FD", TILER}, /* freedreno before it named the Adreno, as in FD630 */
   {"PowerVR", TILER},
};

unsigned
quirks_of_renderer(const char *renderer)
{
   for (size_t i = 0; renderer && i < ARRAY_SIZE(drivers); i++) {
      if (strstr(renderer, drivers[i].text))
         return drivers[i].quirks;
   }
   return 0;
}
