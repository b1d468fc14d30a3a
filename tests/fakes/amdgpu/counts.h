/* SPDX-License-Identifier: MIT */

/* How often each target was asked for. Both functions need the device lock. */

#pragma once

#include "target.h"

void counts_add(struct count **list, struct target target, bool on_main_thread);
void counts_clear(struct count **list);
