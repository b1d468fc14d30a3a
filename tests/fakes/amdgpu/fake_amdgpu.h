/* SPDX-License-Identifier: MIT */

/* What a test may call in the preloaded fake. Find these with dlsym; README.md has the syntax. */

#pragma once

#include <stdint.h>

/* Runs every statement and returns 0, or runs none, explains on stderr and returns -1. */
int fake_amdgpu_script(const char *script);

/* How often a target such as "gpu1.sensor.gpu_load" was asked for; -1 if there is no such name. */
int64_t fake_amdgpu_count(const char *name);

/* The part of fake_amdgpu_count() that came from the process's main thread. */
int64_t fake_amdgpu_count_main_thread(const char *name);
