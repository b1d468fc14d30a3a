/* SPDX-License-Identifier: MIT */

#include "target.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "events.h"
#include "registers.h"
#include "util.h"

static const char *const node_names[NODE_COUNT] = {[NODE_CARD] = "card", [NODE_RENDER] = "render"};
static const char *const heap_names[HEAP_COUNT] = {[HEAP_VRAM] = "vram", [HEAP_GTT] = "gtt"};

static const char *const engine_names[ENGINE_COUNT] = {
   "gfx", "compute", "dma", "dec", "enc", "enc_1", "jpeg", "vpe",
};

static const char *const sensor_names[SENSOR_END] = {
   [SENSOR_GFX_SCLK] = "gfx_sclk",
   [SENSOR_GFX_MCLK] = "gfx_mclk",
   [SENSOR_GPU_TEMP] = "gpu_temp",
   [SENSOR_GPU_LOAD] = "gpu_load",
   [SENSOR_GPU_AVG_POWER] = "gpu_avg_power",
   [SENSOR_VDDNB] = "vddnb",
   [SENSOR_VDDGFX] = "vddgfx",
   [SENSOR_STABLE_SCLK] = "stable_sclk",
   [SENSOR_STABLE_MCLK] = "stable_mclk",
   [SENSOR_PEAK_SCLK] = "peak_sclk",
   [SENSOR_PEAK_MCLK] = "peak_mclk",
   [SENSOR_GPU_INPUT_POWER] = "gpu_input_power",
};

#define ITEMS(names) .items = (names), .item_count = ARRAY_SIZE(names)

static const struct kind {
   const char *name;
   bool has_value;
   const char *const *items;
   size_t item_count;
} kinds[TARGET_KIND_COUNT] = {
   [TARGET_OPEN] = {.name = "open", ITEMS(node_names)},
   [TARGET_SUBMIT] = {.name = "submit", .has_value = true},
   [TARGET_IDLE_AFTER] = {.name = "idle_after", .has_value = true},
   [TARGET_INFO] = {.name = "info"},
   [TARGET_ACCEL_WORKING] = {.name = "accel_working", .has_value = true},
   [TARGET_DEV_INFO] = {.name = "dev_info"},
   [TARGET_HW_IP_INFO] = {.name = "hw_ip_info"},
   [TARGET_FW_VERSION] = {.name = "fw_version"},
   [TARGET_VIDEO_CAPS] = {.name = "video_caps"},
   [TARGET_TIMESTAMP] = {.name = "timestamp", .has_value = true},
   [TARGET_MEMORY] = {.name = "memory"},
   [TARGET_VRAM_GTT] = {.name = "vram_gtt"},
   [TARGET_VRAM_USAGE] = {.name = "vram_usage", .has_value = true},
   [TARGET_VIS_VRAM_USAGE] = {.name = "vis_vram_usage", .has_value = true},
   [TARGET_GTT_USAGE] = {.name = "gtt_usage", .has_value = true},
   [TARGET_NUM_BYTES_MOVED] = {.name = "num_bytes_moved", .has_value = true},
   [TARGET_NUM_EVICTIONS] = {.name = "num_evictions", .has_value = true},
   [TARGET_NUM_VRAM_CPU_PAGE_FAULTS] = {.name = "num_vram_cpu_page_faults", .has_value = true},
   [TARGET_VRAM_LOST_COUNTER] = {.name = "vram_lost_counter", .has_value = true},
   [TARGET_SENSOR] = {.name = "sensor", ITEMS(sensor_names)},
   [TARGET_REGISTER] = {.name = "register"},
   [TARGET_FDINFO] = {.name = "fdinfo"},
   [TARGET_ENGINE] = {.name = "engine", ITEMS(engine_names)},
   [TARGET_RESIDENT] = {.name = "resident", ITEMS(heap_names)},
   [TARGET_EVENT] = {.name = "event"},
   [TARGET_EVENT_PER_DRAW] = {.name = "event_per_draw"},
   [TARGET_EVENT_PER_MIB] = {.name = "event_per_mib"},
   [TARGET_STAGES] = {.name = "stages"},
};

bool
number_parse(const char **cursor, uint64_t *number)
{
   char *end;

   if (!isdigit((unsigned char)**cursor))
      return false;

   errno = 0;
   *number = strtoull(*cursor, &end, strncmp(*cursor, "0x", 2) == 0 ? 16 : 10);
   *cursor = end;
   return errno == 0;
}

const char *
scope_parse(const char *name, struct scope *scope)
{
   const bool is_gpu = strncmp(name, "gpu", 3) == 0;
   const bool is_fd = strncmp(name, "fd", 2) == 0;
   const char *cursor = name + (is_gpu ? 3 : 0) + (is_fd ? 2 : 0);
   uint64_t number;

   *scope = (struct scope){0};
   if ((!is_gpu && !is_fd) || !number_parse(&cursor, &number))
      return name;
   if (*cursor != '.' || number > INT_MAX)
      return NULL;

   if (is_gpu)
      scope->gpu = gpu_get((unsigned)number);
   else
      scope->client = client_from_fd((int)number);
   return scope->gpu || scope->client ? cursor + 1 : NULL;
}

static bool
item_parse(const char *name, struct target *target)
{
   const struct kind *kind = &kinds[target->kind];
   uint32_t offset;

   for (size_t i = 0; i < kind->item_count; i++) {
      if (kind->items[i] && strcmp(kind->items[i], name) == 0) {
         target->item = i;
         return true;
      }
   }
   if (target->kind == TARGET_REGISTER && register_find(name, &offset)) {
      target->item = offset;
      return true;
   }
   if (target_is_event(*target))
      return event_parse(name, &target->item);
   return (target->kind == TARGET_REGISTER || target->kind == TARGET_SENSOR ||
           target->kind == TARGET_STAGES) &&
          number_parse(&name, &target->item) && *name == '\0' && target->item <= UINT32_MAX;
}

bool
target_parse(const char *name, struct target *target)
{
   const size_t length = strcspn(name, ".");

   for (enum target_kind kind = 0; kind < TARGET_KIND_COUNT; kind++) {
      if (strlen(kinds[kind].name) != length || strncmp(kinds[kind].name, name, length) != 0)
         continue;

      *target = target_whole(kind);
      if (name[length] == '.')
         return item_parse(name + length + 1, target);
      return kind != TARGET_ENGINE && kind != TARGET_RESIDENT;
   }
   return false;
}

bool
target_has_value(struct target target)
{
   return kinds[target.kind].has_value ||
          (target.item != TARGET_WHOLE && target.kind != TARGET_OPEN);
}

const char *
engine_name(enum engine engine)
{
   return engine_names[engine];
}
