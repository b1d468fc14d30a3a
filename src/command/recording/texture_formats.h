/* SPDX-License-Identifier: MIT */
#ifndef COMMAND_RECORDING_TEXTURE_FORMATS_H
#define COMMAND_RECORDING_TEXTURE_FORMATS_H

#include <stdint.h>

/* The name of a common internal format, such as "RGBA8", or NULL. */
const char *texture_format_name(uint32_t format);

#endif
