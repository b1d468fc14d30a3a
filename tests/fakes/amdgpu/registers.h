/* SPDX-License-Identifier: MIT */

/* What READ_MMR_REG may read on each generation, by dword offset. */

#pragma once

#include "chips.h"

/* Gives the value on an idle chip. False if the kernel refuses this offset. */
bool register_read(const struct chip *chip, uint32_t offset, uint32_t *value);

/* Finds a register whose offset is the same on every generation that has it. */
bool register_find(const char *name, uint32_t *offset);
