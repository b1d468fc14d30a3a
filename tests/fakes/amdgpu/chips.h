/* SPDX-License-Identifier: MIT */

/* The chips that the fake can present. */

#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Ids of AMDGPU_INFO_SENSOR. Older libdrm headers stop at 9. */
enum sensor {
   SENSOR_GFX_SCLK = 1,
   SENSOR_GFX_MCLK,
   SENSOR_GPU_TEMP,
   SENSOR_GPU_LOAD,
   SENSOR_GPU_AVG_POWER,
   SENSOR_VDDNB,
   SENSOR_VDDGFX,
   SENSOR_STABLE_SCLK,
   SENSOR_STABLE_MCLK,
   SENSOR_PEAK_SCLK,
   SENSOR_PEAK_MCLK,
   SENSOR_GPU_INPUT_POWER,
   SENSOR_END,
};

struct ip_version {
   uint8_t major, minor, revision;
};

struct chip {
   const char *name;
   uint16_t pci_id;
   uint8_t pci_revision;
   uint32_t family, external_revision;
   bool is_apu;

   struct ip_version gfx, sdma;
   uint32_t sdma_engines;
   uint32_t shader_engines, arrays_per_engine, units_per_array;
   uint32_t render_backends, cache_channels;
   uint32_t address_config; /* GB_ADDR_CONFIG */
   uint32_t pipe_config;    /* the tile modes' field of that name, before gfx9 */

   uint32_t vram_mib, visible_vram_mib, vram_type, vram_bits;
   uint32_t max_engine_mhz, max_memory_mhz, counter_khz;

   uint32_t sensors;       /* bit N is set if sensor N answers */
   uint32_t power_read_ms; /* how long the firmware takes to measure power */
};

/* NULL if there is no such chip. */
const struct chip *chip_find(const char *name);
