/* SPDX-License-Identifier: MIT */

/* Names for the things that a test can script and count. */

#pragma once

#include "device.h"

enum target_kind {
   TARGET_OPEN,
   TARGET_SUBMIT,
   TARGET_IDLE_AFTER,
   TARGET_INFO,
   TARGET_ACCEL_WORKING,
   TARGET_DEV_INFO,
   TARGET_HW_IP_INFO,
   TARGET_FW_VERSION,
   TARGET_VIDEO_CAPS,
   TARGET_TIMESTAMP,
   TARGET_MEMORY,
   TARGET_VRAM_GTT,
   TARGET_VRAM_USAGE,
   TARGET_VIS_VRAM_USAGE,
   TARGET_GTT_USAGE,
   TARGET_NUM_BYTES_MOVED,
   TARGET_NUM_EVICTIONS,
   TARGET_NUM_VRAM_CPU_PAGE_FAULTS,
   TARGET_VRAM_LOST_COUNTER,
   TARGET_SENSOR,
   TARGET_REGISTER,
   TARGET_FDINFO,
   TARGET_ENGINE,
   TARGET_RESIDENT,
   TARGET_EVENT,
   TARGET_EVENT_PER_DRAW,
   TARGET_EVENT_PER_MIB,
   TARGET_STAGES,
   TARGET_KIND_COUNT,
};

#define TARGET_WHOLE UINT64_MAX

struct target {
   enum target_kind kind;
   uint64_t item; /* which sensor, register, node, engine, heap or event; or TARGET_WHOLE */
};

/* With neither member set, this means every GPU. */
struct scope {
   struct gpu *gpu;
   struct client *client;
};

static inline struct target
target_whole(enum target_kind kind)
{
   return (struct target){kind, TARGET_WHOLE};
}

static inline bool
target_equal(struct target left, struct target right)
{
   return left.kind == right.kind && left.item == right.item;
}

static inline bool
target_is_event(struct target target)
{
   return target.kind >= TARGET_EVENT && target.kind <= TARGET_EVENT_PER_MIB;
}

/* Reads an optional "gpuN." or "fdN.". Returns the rest, or NULL if N does not exist. */
const char *scope_parse(const char *name, struct scope *scope);

bool target_parse(const char *name, struct target *target);

/* False for targets that can only be slowed or failed. */
bool target_has_value(struct target target);

const char *engine_name(enum engine engine);

/* Reads a decimal or 0x number and moves the cursor past it. */
bool number_parse(const char **cursor, uint64_t *number);
