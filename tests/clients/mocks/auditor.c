/* SPDX-License-Identifier: MIT */

/* Stands for an audit library of the user's own: says so when Mesa's vendor is loaded. */
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))

EXPORT unsigned
la_version(unsigned version)
{
   return version;
}

EXPORT unsigned
la_objopen(struct link_map *map, Lmid_t lmid, uintptr_t *cookie)
{
   if (strstr(map->l_name, "_mesa.so"))
      dprintf(STDERR_FILENO, "auditor: Mesa is loaded\n");
   return 0;
}
