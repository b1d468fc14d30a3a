/* SPDX-License-Identifier: MIT */
#include "backends/drm/usage.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "drm_counters.h"
#include "util/clock.h"
#include "util/macros.h"
#include "util/own_file.h"
#include "util/seccomp.h"

#define DRM_CHAR_MAJOR 226
#define ALL_METRICS UINT64_MAX

/* A scan visits every descriptor, so it rests: for this long, and longer if it was costly. */
#define SCAN_PERIOD (250 * NS_PER_MS)
#define SCAN_REST_FACTOR 100

enum read_status {
   READ_OK,
   READ_FAILED,
   READ_NO_DRM_KEYS,
};

bool
metric_is_level(const struct metric *metric)
{
   return drm_queries[metric->kind].result_type == GLPERFMON_RESULT_LEVEL;
}

/* 0 unless it is a descriptor of a DRM node. */
static dev_t
drm_node_of(int fd)
{
   struct stat status;

   if (fstat(fd, &status) != 0 || !S_ISCHR(status.st_mode) ||
       major(status.st_rdev) != DRM_CHAR_MAJOR)
      return 0;
   return status.st_rdev;
}

static enum read_status
read_fdinfo(struct descriptor *descriptor, struct fdinfo *info)
{
   char path[32], text[8192];

   snprintf(path, sizeof(path), "/proc/self/fdinfo/%d", descriptor->fd);
   if (!proc_file_read(&descriptor->fdinfo, path, text, sizeof(text)) ||
       strlen(text) == sizeof(text) - 1)
      return READ_FAILED;
   return fdinfo_parse(text, info) ? READ_OK : READ_NO_DRM_KEYS;
}

/* Returns the index of the stat's metric, which a valid stat may add, or -1. */
static int
find_metric(struct usage *usage, const struct fdinfo_stat *stat)
{
   for (unsigned i = 0; i < usage->num_metrics; i++) {
      if (strcmp(usage->metrics[i].name.text, stat->name.text) == 0)
         return i;
   }
   if (!stat->valid || usage->num_metrics == MAX_METRICS)
      return -1;

   usage->metrics[usage->num_metrics] = (struct metric){stat->name, stat->kind};
   return usage->num_metrics++;
}

static void
withdraw_levels(struct usage *usage, struct client *client)
{
   for (unsigned i = 0; i < usage->num_metrics; i++) {
      if (metric_is_level(&usage->metrics[i])) {
         usage->metrics[i].total -= client->values[i];
         client->values[i] = 0;
      }
   }
}

/* Takes a client's new values into the totals. Returns the metrics that it has none for. */
static uint64_t
account(struct usage *usage, struct client *client, const struct fdinfo *info)
{
   /* An engine that it no longer reports is unknown, not idle: panfrost's can be switched off. */
   uint64_t unknown = client->engines;

   withdraw_levels(usage, client);
   for (const struct fdinfo_stat *stat = info->stats; stat < info->stats + info->num_stats;
        stat++) {
      int index = find_metric(usage, stat);

      if (index < 0)
         continue;
      if (!stat->valid) {
         unknown |= METRIC_BIT(index);
         continue;
      }

      /* The kernel lets an engine's value fall for a while, and has readers keep the highest. */
      uint64_t value = MAX2(stat->value, client->values[index]);
      usage->metrics[index].total += value - client->values[index];
      client->values[index] = value;

      unknown &= ~METRIC_BIT(index);
      if (!metric_is_level(&usage->metrics[index]))
         client->engines |= METRIC_BIT(index);
   }
   return unknown;
}

static bool
has_id(const struct client *client, const struct client_id *id)
{
   return memcmp(&client->id, id, sizeof(*id)) == 0;
}

/* Returns the metrics that are unknown. */
static uint64_t
update_client(struct usage *usage, struct client *client)
{
   struct descriptor *descriptor = &client->descriptor;
   struct fdinfo info;
   bool was_read = read_fdinfo(descriptor, &info) == READ_OK;

   if (was_read && has_id(client, &info.client))
      return account(usage, client, &info);
   if (!was_read && drm_node_of(descriptor->fd) == descriptor->node)
      return ALL_METRICS;

   /* The descriptor was closed, but the client may live on under another. */
   proc_file_finish(&descriptor->fdinfo);
   *descriptor = (struct descriptor){0};
   withdraw_levels(usage, client);
   usage->next_scan = 0;
   return 0;
}

/* NULL when there is no memory. */
static struct client *
find_or_add_client(struct usage *usage, const struct client_id *id)
{
   array_foreach (client, &usage->clients) {
      if (has_id(client, id))
         return client;
   }
   if (!array_push(&usage->clients, (struct client){.id = *id}))
      return NULL;
   return &usage->clients.items[usage->clients.count - 1];
}

static bool
is_followed(const struct usage *usage, int fd)
{
   array_foreach (client, &usage->clients) {
      if (client->descriptor.node && client->descriptor.fd == fd)
         return true;
   }
   return false;
}

/* Follows the descriptor if its client has no other. Returns false if there is no telling. */
static bool
examine_descriptor(struct usage *usage, int fd, uint64_t *unknown)
{
   struct descriptor candidate = {.fd = fd, .node = drm_node_of(fd)};
   struct fdinfo info;

   /* The amdgpu backend's file submits nothing, and reading it would double the cost. */
   if (!candidate.node || is_followed(usage, fd) || is_own_file(fd))
      return true;

   enum read_status status = read_fdinfo(&candidate, &info);
   struct client *client = status == READ_OK ? find_or_add_client(usage, &info.client) : NULL;

   if (client && !client->descriptor.node) {
      client->descriptor = candidate;
      *unknown |= account(usage, client, &info);
   } else {
      proc_file_finish(&candidate.fdinfo);
   }
   return client || status == READ_NO_DRM_KEYS;
}

static bool
examine_all_descriptors(struct usage *usage, uint64_t *unknown)
{
   DIR *folder = seccomp_is_confined() ? NULL : opendir("/proc/self/fd");
   bool complete = true;

   if (!folder)
      return false;

   for (const struct dirent *entry; (entry = readdir(folder));) {
      if (entry->d_name[0] != '.')
         complete &= examine_descriptor(usage, atoi(entry->d_name), unknown);
   }
   closedir(folder);
   return complete;
}

static void
forget_closed_clients(struct usage *usage)
{
   uint32_t kept = 0;

   array_foreach (client, &usage->clients) {
      if (client->descriptor.node)
         usage->clients.items[kept++] = *client;
   }
   usage->clients.count = kept;
}

/* Returns the metrics that are unknown. */
static uint64_t
scan(struct usage *usage)
{
   uint64_t start = clock_read_ns(CLOCK_THREAD_CPUTIME_ID), unknown = 0;

   /* A client that was forgotten while it lived would later be counted again from zero. */
   usage->missed_clients = !examine_all_descriptors(usage, &unknown);
   if (!usage->missed_clients)
      forget_closed_clients(usage);

   uint64_t cost = clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - start;
   uint64_t period = usage->missed_clients ? 0 : SCAN_PERIOD;
   usage->next_scan = clock_now_ns() + MAX2(period, SCAN_REST_FACTOR * cost);
   return unknown;
}

bool
usage_scan_is_due(const struct usage *usage)
{
   return clock_now_ns() >= usage->next_scan;
}

uint64_t
usage_update(struct usage *usage)
{
   uint64_t unknown = 0;

   array_foreach (client, &usage->clients) {
      if (client->descriptor.node)
         unknown |= update_client(usage, client);
   }
   if (usage_scan_is_due(usage))
      unknown |= scan(usage);
   return usage->missed_clients ? ALL_METRICS : unknown;
}

void
usage_finish(struct usage *usage)
{
   array_foreach (client, &usage->clients)
      proc_file_finish(&client->descriptor.fdinfo);
   free(usage->clients.items);
}
