/* SPDX-License-Identifier: MIT */

/* The DRM and amdgpu ioctls that libdrm and radeonsi need. */

#pragma once

#include "device.h"

/* Returns 0, or -1 with errno set. */
int client_ioctl(struct client *client, int fd, uint32_t command, void *argument);
