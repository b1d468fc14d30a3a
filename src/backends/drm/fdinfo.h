/* SPDX-License-Identifier: MIT */

/* The text of a DRM descriptor's fdinfo, as the kernel's drm-usage-stats.rst defines it. */
#ifndef DRM_FDINFO_H
#define DRM_FDINFO_H

#include <stdbool.h>
#include <stdint.h>

#define FDINFO_MAX_STATS 64

struct stat_name {
   char text[64];
};

struct fdinfo_stat {
   struct stat_name name; /* of its counter: engine-gfx-time */
   unsigned kind;         /* the template in the XML that the name comes from */
   unsigned rank;         /* of two keys for one counter, the lower wins */
   uint64_t value;        /* in the counter's unit */
   bool valid;
};

/* Tells one open file from another. A missing key leaves its member empty. */
struct client_id {
   char driver[32];
   char device[32];
   char number[32];
};

struct fdinfo {
   struct client_id client;
   unsigned num_stats;
   struct fdinfo_stat stats[FDINFO_MAX_STATS]; /* no two have one name */
};

/* Cuts `text` up. Returns false if no DRM driver wrote it. */
bool fdinfo_parse(char *text, struct fdinfo *info);

#endif
