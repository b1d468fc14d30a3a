/* SPDX-License-Identifier: MIT */

/* Which blocks each generation has, and where it shows that they are busy. */
#ifndef AMDGPU_CHIP_H
#define AMDGPU_CHIP_H

#include <stdbool.h>

#include "backends/amdgpu/channel.h"

enum generation {
   GFX_UNKNOWN,
   GFX6,
   GFX7,
   GFX8,
   GFX9,
   GFX10_1,
   GFX10_3,
   GFX11,
   GFX12,
};

struct chip {
   enum generation generation;
   int drm_minor;
   bool is_apu;
};

struct busy_bit {
   enum channel channel;
   unsigned position;
};

/* This and the next return NULL, or why they cannot. */
const char *chip_identify(int fd, struct chip *chip);

const char *chip_find_busy_bit(const struct chip *chip, unsigned counter, struct busy_bit *bit);

#endif
