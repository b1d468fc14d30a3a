/* SPDX-License-Identifier: MIT */

/* Buffer objects: ranges of a client's memory file. All of this needs the device lock. */

#pragma once

#include <amdgpu_drm.h>

#include "call.h"

struct buffer {
   uint64_t offset;
   uint64_t size;    /* 0 in a free slot */
   unsigned heaps;   /* a bit for each heap that it counts towards */
   uint64_t address; /* where the GPU sees it, or 0 */
};

/* `fd` is any descriptor of the call's client. */
void buffer_create(struct call *call, int fd, union drm_amdgpu_gem_create *request);
void buffer_close(struct call *call, int fd, const struct drm_gem_close *request);

void buffer_map(struct call *call, const struct drm_amdgpu_gem_va *request);

/* Where the client's memory file has these bytes of the GPU's address space, or -1. */
off_t buffer_locate(const struct client *client, uint64_t address, uint64_t size);

/* The size of the largest in a submission's list. */
uint64_t buffer_largest(const struct client *client, const struct drm_amdgpu_bo_list_in *list);

/* NULL for a bad handle. The pointer lasts until the call ends. */
struct buffer *buffer_find(const struct client *client, uint32_t handle);
