/* SPDX-License-Identifier: MIT */
#include "backends/amdgpu/channel.h"

#include <amdgpu_drm.h>
#include <errno.h>

#include "backends/amdgpu/node.h"

#define ANY_SHADER_ENGINE UINT32_MAX

static const struct {
   uint32_t query;
   uint32_t size;     /* of the reply */
   uint32_t argument; /* a sensor's id, or a register's offset in dwords */
   double scale;
} channels[CHANNEL_COUNT] = {
   [CHANNEL_VRAM_USAGE] = {AMDGPU_INFO_VRAM_USAGE, 8},
   [CHANNEL_VIS_VRAM_USAGE] = {AMDGPU_INFO_VIS_VRAM_USAGE, 8},
   [CHANNEL_GTT_USAGE] = {AMDGPU_INFO_GTT_USAGE, 8},
   [CHANNEL_BYTES_MOVED] = {AMDGPU_INFO_NUM_BYTES_MOVED, 8},
   [CHANNEL_EVICTIONS] = {AMDGPU_INFO_NUM_EVICTIONS, 8},
   [CHANNEL_CPU_PAGE_FAULTS] = {AMDGPU_INFO_NUM_VRAM_CPU_PAGE_FAULTS, 8},
   [CHANNEL_VRAM_LOST] = {AMDGPU_INFO_VRAM_LOST_COUNTER, 4},

   [CHANNEL_LOAD] = {AMDGPU_INFO_SENSOR, 4, AMDGPU_INFO_SENSOR_GPU_LOAD, 1},
   [CHANNEL_TEMPERATURE] = {AMDGPU_INFO_SENSOR, 4, AMDGPU_INFO_SENSOR_GPU_TEMP, 1e-3},
   [CHANNEL_SHADER_CLOCK] = {AMDGPU_INFO_SENSOR, 4, AMDGPU_INFO_SENSOR_GFX_SCLK, 1e6},
   [CHANNEL_MEMORY_CLOCK] = {AMDGPU_INFO_SENSOR, 4, AMDGPU_INFO_SENSOR_GFX_MCLK, 1e6},
   [CHANNEL_POWER] = {AMDGPU_INFO_SENSOR, 4, AMDGPU_INFO_SENSOR_GPU_AVG_POWER, 1},
   [CHANNEL_GFX_VOLTAGE] = {AMDGPU_INFO_SENSOR, 4, AMDGPU_INFO_SENSOR_VDDGFX, 1e-3},
   [CHANNEL_NORTHBRIDGE_VOLTAGE] = {AMDGPU_INFO_SENSOR, 4, AMDGPU_INFO_SENSOR_VDDNB, 1e-3},

   [CHANNEL_GRBM_STATUS] = {AMDGPU_INFO_READ_MMR_REG, 4, 0x2004},
   [CHANNEL_GRBM_STATUS2] = {AMDGPU_INFO_READ_MMR_REG, 4, 0x2002},
   [CHANNEL_CP_STAT] = {AMDGPU_INFO_READ_MMR_REG, 4, 0x21a0},
   [CHANNEL_SRBM_STATUS] = {AMDGPU_INFO_READ_MMR_REG, 4, 0x394},
   [CHANNEL_SRBM_STATUS2] = {AMDGPU_INFO_READ_MMR_REG, 4, 0x393},
};

bool
channel_is_register(enum channel channel)
{
   return channels[channel].query == AMDGPU_INFO_READ_MMR_REG;
}

double
channel_scale(enum channel channel)
{
   return channels[channel].scale;
}

int
channel_read(enum channel channel, int fd, uint64_t *value)
{
   union {
      uint64_t u64;
      uint32_t u32;
   } reply = {0};
   struct drm_amdgpu_info request = {
      .return_pointer = (uintptr_t)&reply,
      .return_size = channels[channel].size,
      .query = channels[channel].query,
   };

   if (channel_is_register(channel)) {
      request.read_mmr_reg.dword_offset = channels[channel].argument;
      request.read_mmr_reg.count = 1;
      request.read_mmr_reg.instance = ANY_SHADER_ENGINE;
   } else {
      request.sensor_info.type = channels[channel].argument;
   }

   int error = node_ioctl(fd, DRM_IOCTL_AMDGPU_INFO, &request);
   if (error)
      return error;

   /* A GPU that has dropped off the bus reads as all ones. */
   bool is_wide = request.return_size == sizeof(reply.u64);
   *value = is_wide ? reply.u64 : reply.u32;
   return *value == (is_wide ? UINT64_MAX : UINT32_MAX) ? ERANGE : 0;
}
