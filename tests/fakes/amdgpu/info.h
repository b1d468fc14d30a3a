/* SPDX-License-Identifier: MIT */

/* The AMDGPU_INFO ioctl. */

#pragma once

#include <amdgpu_drm.h>

#include "call.h"

void info_query(struct call *call, const struct drm_amdgpu_info *request);
