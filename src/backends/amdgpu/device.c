/* SPDX-License-Identifier: MIT */
#include "backends/amdgpu/device.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <utlist.h>

static pthread_mutex_t devices_mutex = PTHREAD_MUTEX_INITIALIZER;
static struct device *devices;

static void
lock_devices(void)
{
   pthread_mutex_lock(&devices_mutex);
}

static void
unlock_devices(void)
{
   pthread_mutex_unlock(&devices_mutex);
}

static void
prepare_for_forks(void)
{
   pthread_atfork(lock_devices, unlock_devices, unlock_devices);
}

static const char *
probe_memory(struct device *device, enum channel channel)
{
   uint64_t reading;

   return channel_read(channel, device->node.fd, &reading) ? "the kernel does not report it" : NULL;
}

static const char *
probe_sensor(struct device *device, const struct chip *chip, struct gauge gauge)
{
   /* Reading power can take seconds. Any sensor tells whether power management is on. */
   bool is_power = gauge.channel == CHANNEL_POWER;
   uint64_t reading;
   int error =
      channel_read(is_power ? CHANNEL_SHADER_CLOCK : gauge.channel, device->node.fd, &reading);

   if (error == ENOENT)
      return "the GPU's power management is off";
   if (is_power)
      return NULL;
   if (error && error != ERANGE)
      return "this GPU has no such sensor";

   /* On APUs with SMU 14, the kernel answers 0 for the voltages that the firmware lacks. A discrete
    * GPU may truly be at 0 V while it is idle. */
   if (!error && !reading && chip->is_apu && chip->generation >= GFX11 &&
       gauge.type == GLPERFMON_TYPE_VOLTS)
      return "this APU does not measure that voltage";
   return error || !gauge_add(&gauge, reading) ? "the sensor gives an impossible value" : NULL;
}

/* Sets up the counter's gauge, if it is sampled. Returns NULL, or why it is unavailable. */
static const char *
probe_counter(struct device *device, const struct chip *chip, unsigned counter)
{
   const struct glperfmon_query_info *info = &amdgpu_queries[counter];

   if (info->group_id == AMDGPU_GROUP_AMDGPU_MEMORY)
      return probe_memory(device, info->source);

   if (info->group_id == AMDGPU_GROUP_AMDGPU_SENSORS) {
      device->gauges[counter] = gauge_for_sensor(info);
      return probe_sensor(device, chip, device->gauges[counter]);
   }

   /* Registers are not tried, because a read ends the GPU's power gating. */
   struct busy_bit bit;
   const char *failure = chip_find_busy_bit(chip, counter, &bit);
   if (!failure)
      device->gauges[counter] = gauge_for_busy_bit(bit);
   return failure;
}

static const char *
device_init(struct device *device, const struct node_path *path)
{
   struct chip chip;

   if (!node_open(&device->node, path)) {
      return errno == EACCES ? "permission to open the GPU's render node is denied"
                             : "the GPU's render node cannot be opened";
   }

   const char *failure = chip_identify(device->node.fd, &chip);
   if (failure) {
      node_close(&device->node);
      return failure;
   }

   for (unsigned counter = 0; counter < AMDGPU_NUM_QUERIES; counter++)
      device->unavailable[counter] = probe_counter(device, &chip, counter);
   return NULL;
}

static const char *
find_or_add(const struct node_path *path, struct device **found)
{
   LL_FOREACH (devices, *found) {
      if (strcmp((*found)->node.path.text, path->text) == 0)
         return NULL;
   }

   struct device *device = calloc(1, sizeof(*device));
   const char *failure = device ? device_init(device, path) : "memory ran out";
   if (failure) {
      free(device);
      return failure;
   }

   LL_PREPEND(devices, device);
   *found = device;
   return NULL;
}

const char *
device_acquire(const struct node_path *path, struct device **device)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, prepare_for_forks);

   lock_devices();
   const char *failure = find_or_add(path, device);
   if (!failure)
      device_retain(*device);
   unlock_devices();
   return failure;
}

void
device_retain(struct device *device)
{
   device->references++;
}

void
device_release(struct device *device)
{
   if (!device)
      return;

   lock_devices();
   if (--device->references == 0) {
      LL_DELETE(devices, device);
      node_close(&device->node);
      free(device);
   }
   unlock_devices();
}
