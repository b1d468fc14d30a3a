/* SPDX-License-Identifier: MIT */

#include "info.h"

#include <errno.h>
#include <string.h>

#include "registers.h"
#include "util.h"

#define MAX_REGISTERS 128
#define GTT_SIZE (8192 * MIB)
#define RESERVED_VRAM (8 * MIB)
#define RESERVED_ADDRESSES (2 * MIB)

/* The header's structure, whose last member older libdrm calls padding. */
struct hw_ip {
   uint32_t major, minor;
   uint64_t capabilities;
   uint32_t start_alignment, size_alignment, rings, discovery_version;
};

union reply {
   uint32_t u32;
   uint64_t u64;
   uint32_t registers[MAX_REGISTERS];
   struct hw_ip hw_ip;
   struct drm_amdgpu_info_device device;
   struct drm_amdgpu_info_firmware firmware;
   struct drm_amdgpu_info_video_caps video_caps;
   struct drm_amdgpu_info_vram_gtt vram_gtt;
   struct drm_amdgpu_memory_info memory;
};

static const struct query {
   uint32_t id;
   enum target_kind kind;
   uint32_t since_drm_minor;
   size_t reply_size;
} queries[] = {
   {AMDGPU_INFO_SENSOR, TARGET_SENSOR, 11, sizeof(uint32_t)},
   {AMDGPU_INFO_READ_MMR_REG, TARGET_REGISTER, 0, 0 /* depends on the request */},
   {AMDGPU_INFO_MEMORY, TARGET_MEMORY, 9, sizeof(struct drm_amdgpu_memory_info)},
   {AMDGPU_INFO_VRAM_GTT, TARGET_VRAM_GTT, 0, sizeof(struct drm_amdgpu_info_vram_gtt)},
   {AMDGPU_INFO_VRAM_USAGE, TARGET_VRAM_USAGE, 0, sizeof(uint64_t)},
   {AMDGPU_INFO_VIS_VRAM_USAGE, TARGET_VIS_VRAM_USAGE, 0, sizeof(uint64_t)},
   {AMDGPU_INFO_GTT_USAGE, TARGET_GTT_USAGE, 0, sizeof(uint64_t)},
   {AMDGPU_INFO_NUM_BYTES_MOVED, TARGET_NUM_BYTES_MOVED, 0, sizeof(uint64_t)},
   {AMDGPU_INFO_NUM_EVICTIONS, TARGET_NUM_EVICTIONS, 4, sizeof(uint64_t)},
   {AMDGPU_INFO_NUM_VRAM_CPU_PAGE_FAULTS, TARGET_NUM_VRAM_CPU_PAGE_FAULTS, 17, sizeof(uint64_t)},
   {AMDGPU_INFO_VRAM_LOST_COUNTER, TARGET_VRAM_LOST_COUNTER, 23, sizeof(uint32_t)},
   {AMDGPU_INFO_TIMESTAMP, TARGET_TIMESTAMP, 0, sizeof(uint64_t)},
   {AMDGPU_INFO_ACCEL_WORKING, TARGET_ACCEL_WORKING, 0, sizeof(uint32_t)},
   {AMDGPU_INFO_DEV_INFO, TARGET_DEV_INFO, 0, sizeof(struct drm_amdgpu_info_device)},
   {AMDGPU_INFO_HW_IP_INFO, TARGET_HW_IP_INFO, 0, sizeof(struct hw_ip)},
   {AMDGPU_INFO_FW_VERSION, TARGET_FW_VERSION, 0, sizeof(struct drm_amdgpu_info_firmware)},
   {AMDGPU_INFO_VIDEO_CAPS, TARGET_VIDEO_CAPS, 41, sizeof(struct drm_amdgpu_info_video_caps)},
};

/* The readings all differ, so that a test notices when two are mixed up. */
static const struct {
   uint32_t reading, since_drm_minor;
} sensors[SENSOR_END] = {
   [SENSOR_GFX_SCLK] = {500, 11},     [SENSOR_GFX_MCLK] = {400, 11},
   [SENSOR_GPU_TEMP] = {45000, 11},   [SENSOR_GPU_LOAD] = {7, 11},
   [SENSOR_GPU_AVG_POWER] = {30, 11}, [SENSOR_VDDNB] = {950, 11},
   [SENSOR_VDDGFX] = {800, 11},       [SENSOR_STABLE_SCLK] = {600, 25},
   [SENSOR_STABLE_MCLK] = {450, 25},  [SENSOR_PEAK_SCLK] = {900, 50},
   [SENSOR_PEAK_MCLK] = {850, 50},    [SENSOR_GPU_INPUT_POWER] = {31, 57},
};

static uint32_t
read_sensor(struct call *call, uint32_t id)
{
   const struct chip *chip = call->gpu->chip;
   const struct target target = {TARGET_SENSOR, id};

   call_count(call, target);
   if (id >= SENSOR_END || !(chip->sensors & 1u << id) ||
       call->gpu->drm_minor < sensors[id].since_drm_minor) {
      call_fail(call, EINVAL);
      return 0;
   }

   if (id == SENSOR_GPU_AVG_POWER && !call->error && !call_rule(call, target))
      call->sleep_ms += chip->power_read_ms;
   return (uint32_t)call_apply(call, target, sensors[id].reading);
}

static size_t
read_registers(struct call *call, const struct drm_amdgpu_info *request, uint32_t *values)
{
   const uint32_t count = request->read_mmr_reg.count;
   const uint32_t instance = request->read_mmr_reg.instance;
   const uint32_t engine =
      instance >> AMDGPU_INFO_MMR_SE_INDEX_SHIFT & AMDGPU_INFO_MMR_SE_INDEX_MASK;
   const uint32_t array =
      instance >> AMDGPU_INFO_MMR_SH_INDEX_SHIFT & AMDGPU_INFO_MMR_SH_INDEX_MASK;

   /* The limits are the driver's, the same for every chip. A full mask selects all. */
   if (count > MAX_REGISTERS || (engine >= 4 && engine != AMDGPU_INFO_MMR_SE_INDEX_MASK) ||
       (array >= 2 && array != AMDGPU_INFO_MMR_SH_INDEX_MASK)) {
      call_fail(call, EINVAL);
      return 0;
   }

   for (uint32_t i = 0; i < count; i++) {
      const uint32_t offset = request->read_mmr_reg.dword_offset + i;

      if (!register_read(call->gpu->chip, offset, &values[i]))
         call_fail(call, EFAULT);
      values[i] = (uint32_t)call_visit(call, (struct target){TARGET_REGISTER, offset}, values[i]);
   }
   return count * sizeof(*values);
}

static uint64_t
unscripted_value(const struct gpu *gpu, enum target_kind kind)
{
   /* The constants stand for what the kernel and other processes hold. */
   switch (kind) {
   case TARGET_VRAM_USAGE:
      return 64 * MIB + gpu->heap_usage[HEAP_VRAM];
   case TARGET_VIS_VRAM_USAGE:
      return 16 * MIB + gpu->heap_usage[HEAP_VISIBLE_VRAM];
   case TARGET_GTT_USAGE:
      return 32 * MIB + gpu->heap_usage[HEAP_GTT];
   case TARGET_TIMESTAMP:
      return scale_by_time(gpu->chip->counter_khz * UINT64_C(1000), monotonic_ns());
   case TARGET_ACCEL_WORKING:
      return 1;
   default:
      return 0;
   }
}

static struct drm_amdgpu_info_vram_gtt
usable_memory(const struct chip *chip)
{
   const uint64_t vram = chip->vram_mib * MIB - RESERVED_VRAM;
   const uint64_t visible = chip->visible_vram_mib * MIB;

   return (struct drm_amdgpu_info_vram_gtt){vram, visible < vram ? visible : vram, GTT_SIZE};
}

static void
finish_heap(struct call *call, enum target_kind usage, struct drm_amdgpu_heap_info *heap)
{
   heap->heap_usage = call_apply(call, target_whole(usage), unscripted_value(call->gpu, usage));
   heap->max_allocation = heap->usable_heap_size / 4 * 3;
}

static void
describe_memory(struct call *call, struct drm_amdgpu_memory_info *memory)
{
   const struct chip *chip = call->gpu->chip;
   const struct drm_amdgpu_info_vram_gtt usable = usable_memory(chip);

   memory->vram.total_heap_size = chip->vram_mib * MIB;
   memory->vram.usable_heap_size = usable.vram_size;
   finish_heap(call, TARGET_VRAM_USAGE, &memory->vram);

   memory->cpu_accessible_vram.total_heap_size = chip->visible_vram_mib * MIB;
   memory->cpu_accessible_vram.usable_heap_size = usable.vram_cpu_accessible_size;
   finish_heap(call, TARGET_VIS_VRAM_USAGE, &memory->cpu_accessible_vram);

   memory->gtt.total_heap_size = GTT_SIZE;
   memory->gtt.usable_heap_size = usable.gtt_size;
   finish_heap(call, TARGET_GTT_USAGE, &memory->gtt);
}

static void
describe_device(const struct chip *chip, struct drm_amdgpu_info_device *device)
{
   device->device_id = chip->pci_id;
   device->pci_rev = chip->pci_revision;
   device->family = chip->family;
   device->external_rev = chip->external_revision;
   device->ids_flags = chip->is_apu ? AMDGPU_IDS_FLAGS_FUSION : 0;

   device->gpu_counter_freq = chip->counter_khz;
   device->max_engine_clock = chip->max_engine_mhz * UINT64_C(1000);
   device->max_memory_clock = chip->max_memory_mhz * UINT64_C(1000);
   device->vram_type = chip->vram_type;
   device->vram_bit_width = chip->vram_bits;

   device->num_shader_engines = chip->shader_engines;
   device->num_shader_arrays_per_engine = chip->arrays_per_engine;
   device->num_cu_per_sh = chip->units_per_array;
   device->num_rb_pipes = chip->render_backends;
   device->enabled_rb_pipes_mask = (1u << chip->render_backends) - 1;
   device->num_tcc_blocks = chip->cache_channels;
   device->num_hw_gfx_contexts = 8;
   device->wave_front_size = chip->gfx.major >= 10 ? 32 : 64;

   /* The bitmap has four rows, so engines past the fourth use its right half. */
   for (uint32_t engine = 0; engine < chip->shader_engines; engine++) {
      for (uint32_t array = 0; array < chip->arrays_per_engine; array++) {
         device->cu_bitmap[engine % 4][engine / 4 * 2 + array] = (1u << chip->units_per_array) - 1;
         device->cu_active_number += chip->units_per_array;
      }
   }

   device->virtual_address_alignment = 4096;
   device->gart_page_size = 4096;
   device->pte_fragment_size = 2 * MIB;
   device->virtual_address_offset = RESERVED_ADDRESSES;
   if (chip->gfx.major >= 9) {
      device->virtual_address_max = UINT64_C(1) << 47;
      device->high_va_offset = UINT64_MAX << 47;
      device->high_va_max = UINT64_MAX - RESERVED_ADDRESSES + 1;
   } else {
      device->virtual_address_max = (UINT64_C(1) << 36) - RESERVED_ADDRESSES;
   }
}

static void
describe_hw_ip(struct call *call, const struct drm_amdgpu_info *request, struct hw_ip *ip)
{
   const struct chip *chip = call->gpu->chip;
   const uint32_t type = request->query_hw_ip.type;
   struct ip_version version = chip->gfx;

   if (type > AMDGPU_HW_IP_VCN_JPEG || request->query_hw_ip.ip_instance != 0) {
      call_fail(call, EINVAL);
      return;
   }

   if (type == AMDGPU_HW_IP_DMA) {
      version = chip->sdma;
      *ip = (struct hw_ip){.start_alignment = 256, .size_alignment = 4};
      ip->rings = chip->sdma_engines > 1 ? 0x3 : 0x1;
   } else if (type == AMDGPU_HW_IP_GFX || type == AMDGPU_HW_IP_COMPUTE) {
      *ip = (struct hw_ip){.start_alignment = 32, .size_alignment = 32, .rings = 0x1};
      if (type == AMDGPU_HW_IP_COMPUTE)
         ip->rings = chip->gfx.major == 6 ? 0x3 : 0xf;
   } else {
      return; /* no video engines */
   }

   ip->major = version.major;
   ip->minor = version.minor;
   if (chip->gfx.major < 9)
      return;

   /*
    * From gfx9 on, major.minor is the version of the code that drives the block, so gfx10.1 and
    * gfx10.3 both say 10.0. Only the discovery version describes the hardware.
    */
   if (type != AMDGPU_HW_IP_DMA || version.major != 5)
      ip->minor = 0;
   if (call->gpu->drm_minor >= 48)
      ip->discovery_version = version.major << 16 | version.minor << 8 | version.revision;
}

/* Returns the size of the reply. */
static size_t
answer(struct call *call, const struct query *query, const struct drm_amdgpu_info *request,
       union reply *reply)
{
   const uint64_t value =
      call_visit(call, target_whole(query->kind), unscripted_value(call->gpu, query->kind));

   switch (query->kind) {
   case TARGET_REGISTER:
      return read_registers(call, request, reply->registers);
   case TARGET_SENSOR:
      reply->u32 = read_sensor(call, request->sensor_info.type);
      break;
   case TARGET_MEMORY:
      describe_memory(call, &reply->memory);
      break;
   case TARGET_VRAM_GTT:
      reply->vram_gtt = usable_memory(call->gpu->chip);
      break;
   case TARGET_DEV_INFO:
      describe_device(call->gpu->chip, &reply->device);
      break;
   case TARGET_HW_IP_INFO:
      describe_hw_ip(call, request, &reply->hw_ip);
      break;
   case TARGET_FW_VERSION:
      /* High enough that radeonsi applies no workarounds for old firmware. */
      reply->firmware = (struct drm_amdgpu_info_firmware){.ver = 1000, .feature = 60};
      break;
   case TARGET_VIDEO_CAPS:
      break;
   default:
      if (query->reply_size == sizeof(uint32_t))
         reply->u32 = (uint32_t)value;
      else
         reply->u64 = value;
   }
   return query->reply_size;
}

void
info_query(struct call *call, const struct drm_amdgpu_info *request)
{
   const struct query *query = NULL;
   union reply reply;

   for (size_t i = 0; i < ARRAY_SIZE(queries) && !query; i++) {
      if (queries[i].id == request->query)
         query = &queries[i];
   }

   call_visit(call, target_whole(TARGET_INFO), 0);
   if (!query || call->gpu->drm_minor < query->since_drm_minor || !request->return_pointer ||
       !request->return_size || !call->client->is_amdgpu)
      call_fail(call, EINVAL);
   if (!query)
      return;

   /* A call that has failed goes on, so that the attempt is counted under its own name. */
   memset(&reply, 0, sizeof(reply));
   const size_t size = answer(call, query, request, &reply);

   if (!call->error && request->return_pointer)
      memcpy(user_pointer(request->return_pointer), &reply,
             size < request->return_size ? size : request->return_size);
}
