/* SPDX-License-Identifier: MIT */

/* Buffer objects: ranges of a client's memory file. All of this needs the device lock. */

#pragma once

#include <amdgpu_drm.h>

#include "call.h"

struct buffer {
   uint64_t offset;
   uint64_t size;  /* 0 in a free slot */
   unsigned heaps; /* a bit for each heap that it counts towards */
};

/* `fd` is any descriptor of the call's client. */
void buffer_create(struct call *call, int fd, union drm_amdgpu_gem_create *request);
void buffer_close(struct call *call, int fd, const struct drm_gem_close *request);

/* NULL for a bad handle. The pointer lasts until the call ends. */
struct buffer *buffer_find(const struct client *client, uint32_t handle);
