/* SPDX-License-Identifier: MIT */

/* Reads the packets of a submission, and runs those that work the performance counters. */

#pragma once

#include <amdgpu_drm.h>

#include "call.h"

/* Does nothing unless an event is scripted. `fd` is any descriptor of the call's client, and
 * `largest_buffer` the size of the largest that the submission uses. */
void commands_run(struct call *call, int fd, const struct drm_amdgpu_cs_chunk_ib *commands,
                  uint64_t largest_buffer);
