/* SPDX-License-Identifier: MIT */

/* Sums over the process's DRM clients: its open files, however many descriptors each has. */
#ifndef DRM_USAGE_H
#define DRM_USAGE_H

#include "backends/drm/fdinfo.h"
#include "util/array.h"
#include "util/proc_file.h"

/* A set of metrics is a uint64_t. */
#define MAX_METRICS 64
#define METRIC_BIT(index) (UINT64_C(1) << (index))

struct metric {
   struct stat_name name;
   unsigned kind;
   uint64_t total; /* for an engine, it keeps the share of clients that have gone */
};

/* One of the program's descriptors of a DRM node. All zeroes is none. */
struct descriptor {
   int fd;
   dev_t node;
   struct proc_file fdinfo;
};

struct client {
   struct client_id id;
   struct descriptor descriptor;
   uint64_t engines; /* the cumulative metrics that it has reported */
   uint64_t values[MAX_METRICS];
};

/* All zeroes is an empty one. Metrics are only ever appended. */
struct usage {
   ARRAY(struct client) clients;
   uint64_t next_scan;
   bool missed_clients; /* the last scan could not examine every descriptor */
   unsigned num_metrics;
   struct metric metrics[MAX_METRICS];
};

/* Whether the next update will look for new descriptors. */
bool usage_scan_is_due(const struct usage *usage);

/* Brings the totals up to date. Returns the metrics for which it could not. */
uint64_t usage_update(struct usage *usage);

bool metric_is_level(const struct metric *metric);

void usage_finish(struct usage *usage);

#endif
