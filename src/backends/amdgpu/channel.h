/* SPDX-License-Identifier: MIT */

/* The numbers that the kernel gives out, each for one AMDGPU_INFO ioctl. */
#ifndef AMDGPU_CHANNEL_H
#define AMDGPU_CHANNEL_H

#include <stdbool.h>
#include <stdint.h>

/* The `source` of a memory counter or a sensor. Busy counters find their register in chip.c. */
enum channel {
   CHANNEL_VRAM_USAGE,
   CHANNEL_VIS_VRAM_USAGE,
   CHANNEL_GTT_USAGE,
   CHANNEL_BYTES_MOVED,
   CHANNEL_EVICTIONS,
   CHANNEL_CPU_PAGE_FAULTS,
   CHANNEL_VRAM_LOST,

   CHANNEL_LOAD,
   CHANNEL_TEMPERATURE,
   CHANNEL_SHADER_CLOCK,
   CHANNEL_MEMORY_CLOCK,
   CHANNEL_POWER,
   CHANNEL_GFX_VOLTAGE,
   CHANNEL_NORTHBRIDGE_VOLTAGE,

   CHANNEL_GRBM_STATUS,
   CHANNEL_GRBM_STATUS2,
   CHANNEL_CP_STAT,
   CHANNEL_SRBM_STATUS,
   CHANNEL_SRBM_STATUS2,

   CHANNEL_COUNT,
};

#define CHANNEL_BIT(channel) (UINT32_C(1) << (channel))
_Static_assert(CHANNEL_COUNT <= 32, "a set of channels is a uint32_t");

bool channel_is_register(enum channel channel);

/* What one of a sensor's units is in its counter's. */
double channel_scale(enum channel channel);

/* Returns 0 or an errno. A sensor or a register can take seconds. */
int channel_read(enum channel channel, int fd, uint64_t *value);

#endif
