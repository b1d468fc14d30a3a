/* SPDX-License-Identifier: MIT */
#include "backends/amdgpu/chip.h"

#include <amdgpu_drm.h>
#include <string.h>

#include "amdgpu_counters.h"
#include "backends/amdgpu/node.h"
#include "util/macros.h"

/* Newer than the oldest libdrm header that this builds with. */
enum {
   FAMILY_GC_11_0_0 = 145,
   FAMILY_GC_11_0_1 = 148,
   FAMILY_GC_10_3_6 = 149,
   FAMILY_GC_11_5_0 = 150,
   FAMILY_GC_10_3_7 = 151,
   FAMILY_GC_12_0_0 = 152,
   FAMILY_GC_11_5_4 = 154,
};

/* Before this DRM version, gfx6 and gfx7 gave out no status register but GRBM_STATUS. */
#define MINOR_WITH_ALL_REGISTERS 36

/* The first match counts. HW_IP_INFO would not do: it says 10.0 for both gfx10.1 and gfx10.3. */
static const struct {
   uint32_t family;
   enum generation generation;
   uint32_t lowest_revision;
} families[] = {
   {AMDGPU_FAMILY_SI, GFX6},
   {AMDGPU_FAMILY_CI, GFX7},
   {AMDGPU_FAMILY_KV, GFX7},
   {AMDGPU_FAMILY_VI, GFX8},
   {AMDGPU_FAMILY_CZ, GFX8},
   {AMDGPU_FAMILY_AI, GFX9},
   {AMDGPU_FAMILY_RV, GFX9},
   /* Cyan Skillfish, Navi 2x and Navi 1x share a family. */
   {AMDGPU_FAMILY_NV, GFX10_1, 0x82},
   {AMDGPU_FAMILY_NV, GFX10_3, 0x28},
   {AMDGPU_FAMILY_NV, GFX10_1},
   {AMDGPU_FAMILY_VGH, GFX10_3},
   {AMDGPU_FAMILY_YC, GFX10_3},
   {FAMILY_GC_10_3_6, GFX10_3},
   {FAMILY_GC_10_3_7, GFX10_3},
   {FAMILY_GC_11_0_0, GFX11},
   {FAMILY_GC_11_0_1, GFX11},
   {FAMILY_GC_11_5_0, GFX11},
   {FAMILY_GC_11_5_4, GFX11},
   {FAMILY_GC_12_0_0, GFX12},
};

/* From the kernel's asic_reg headers. Those for gfx6 disagree on where SRBM_STATUS2 is. */
static const struct {
   unsigned counter;
   enum generation first, last;
   struct busy_bit bit;
} blocks[] = {
   {AMDGPU_QUERY_GPU_GUI_BUSY, GFX6, GFX12, {CHANNEL_GRBM_STATUS, 31}},
   {AMDGPU_QUERY_GPU_SHADERS_BUSY, GFX6, GFX12, {CHANNEL_GRBM_STATUS, 22}},
   {AMDGPU_QUERY_GPU_TA_BUSY, GFX6, GFX12, {CHANNEL_GRBM_STATUS, 14}},
   {AMDGPU_QUERY_GPU_DB_BUSY, GFX6, GFX12, {CHANNEL_GRBM_STATUS, 26}},
   {AMDGPU_QUERY_GPU_CB_BUSY, GFX6, GFX12, {CHANNEL_GRBM_STATUS, 30}},
   {AMDGPU_QUERY_GPU_GDS_BUSY, GFX6, GFX11, {CHANNEL_GRBM_STATUS, 15}},
   {AMDGPU_QUERY_GPU_VGT_BUSY, GFX6, GFX9, {CHANNEL_GRBM_STATUS, 17}},
   {AMDGPU_QUERY_GPU_IA_BUSY, GFX6, GFX9, {CHANNEL_GRBM_STATUS, 19}},
   {AMDGPU_QUERY_GPU_WD_BUSY, GFX6, GFX9, {CHANNEL_GRBM_STATUS, 21}},
   {AMDGPU_QUERY_GPU_GE_BUSY, GFX10_1, GFX12, {CHANNEL_GRBM_STATUS, 21}},
   {AMDGPU_QUERY_GPU_SX_BUSY, GFX6, GFX12, {CHANNEL_GRBM_STATUS, 20}},
   {AMDGPU_QUERY_GPU_BCI_BUSY, GFX6, GFX12, {CHANNEL_GRBM_STATUS, 23}},
   {AMDGPU_QUERY_GPU_SC_BUSY, GFX6, GFX12, {CHANNEL_GRBM_STATUS, 24}},
   {AMDGPU_QUERY_GPU_PA_BUSY, GFX6, GFX12, {CHANNEL_GRBM_STATUS, 25}},
   {AMDGPU_QUERY_GPU_CP_BUSY, GFX6, GFX12, {CHANNEL_GRBM_STATUS, 29}},
   {AMDGPU_QUERY_GPU_CP_COHERENCY_BUSY, GFX6, GFX12, {CHANNEL_GRBM_STATUS, 28}},
   {AMDGPU_QUERY_GPU_RLC_BUSY, GFX6, GFX6, {CHANNEL_GRBM_STATUS2, 8}},
   {AMDGPU_QUERY_GPU_RLC_BUSY, GFX7, GFX10_1, {CHANNEL_GRBM_STATUS2, 24}},
   {AMDGPU_QUERY_GPU_RLC_BUSY, GFX10_3, GFX12, {CHANNEL_GRBM_STATUS2, 26}},
   {AMDGPU_QUERY_GPU_TC_BUSY, GFX6, GFX6, {CHANNEL_GRBM_STATUS2, 9}},
   {AMDGPU_QUERY_GPU_TC_BUSY, GFX7, GFX9, {CHANNEL_GRBM_STATUS2, 25}},
   {AMDGPU_QUERY_GPU_TCP_BUSY, GFX10_1, GFX10_1, {CHANNEL_GRBM_STATUS2, 25}},
   {AMDGPU_QUERY_GPU_TCP_BUSY, GFX10_3, GFX12, {CHANNEL_GRBM_STATUS2, 27}},
   {AMDGPU_QUERY_GPU_UTCL2_BUSY, GFX9, GFX12, {CHANNEL_GRBM_STATUS2, 15}},
   {AMDGPU_QUERY_GPU_EA_BUSY, GFX9, GFX12, {CHANNEL_GRBM_STATUS2, 16}},
   {AMDGPU_QUERY_GPU_RMI_BUSY, GFX9, GFX11, {CHANNEL_GRBM_STATUS2, 17}},
   {AMDGPU_QUERY_GPU_CPF_BUSY, GFX6, GFX12, {CHANNEL_GRBM_STATUS2, 28}},
   {AMDGPU_QUERY_GPU_CPC_BUSY, GFX6, GFX12, {CHANNEL_GRBM_STATUS2, 29}},
   {AMDGPU_QUERY_GPU_CPG_BUSY, GFX6, GFX12, {CHANNEL_GRBM_STATUS2, 30}},
   {AMDGPU_QUERY_GPU_PFP_BUSY, GFX6, GFX12, {CHANNEL_CP_STAT, 15}},
   {AMDGPU_QUERY_GPU_MEQ_BUSY, GFX6, GFX12, {CHANNEL_CP_STAT, 16}},
   {AMDGPU_QUERY_GPU_ME_BUSY, GFX6, GFX12, {CHANNEL_CP_STAT, 17}},
   {AMDGPU_QUERY_GPU_SURF_SYNC_BUSY, GFX6, GFX12, {CHANNEL_CP_STAT, 21}},
   {AMDGPU_QUERY_GPU_CP_DMA_BUSY, GFX6, GFX12, {CHANNEL_CP_STAT, 22}},
   {AMDGPU_QUERY_GPU_SCRATCH_RAM_BUSY, GFX6, GFX12, {CHANNEL_CP_STAT, 24}},
   {AMDGPU_QUERY_GPU_SDMA_BUSY, GFX7, GFX8, {CHANNEL_SRBM_STATUS2, 5}},
   {AMDGPU_QUERY_GPU_SDMA_BUSY, GFX10_1, GFX12, {CHANNEL_GRBM_STATUS2, 21}},
   {AMDGPU_QUERY_GPU_UVD_BUSY, GFX6, GFX8, {CHANNEL_SRBM_STATUS, 19}},
   {AMDGPU_QUERY_GPU_VCE_BUSY, GFX7, GFX8, {CHANNEL_SRBM_STATUS2, 7}},
};

static enum generation
generation_of(const struct drm_amdgpu_info_device *info)
{
   for (size_t i = 0; i < ARRAY_SIZE(families); i++) {
      if (families[i].family == info->family && families[i].lowest_revision <= info->external_rev)
         return families[i].generation;
   }
   return GFX_UNKNOWN;
}

const char *
chip_identify(int fd, struct chip *chip)
{
   char driver[16] = "";
   struct drm_version version = {.name = driver, .name_len = sizeof(driver) - 1};
   struct drm_amdgpu_info_device info = {0};
   struct drm_amdgpu_info request = {
      .return_pointer = (uintptr_t)&info,
      .return_size = sizeof(info),
      .query = AMDGPU_INFO_DEV_INFO,
   };

   /* To another driver, such as radeon, amdgpu's ioctl numbers mean something else. */
   if (node_ioctl(fd, DRM_IOCTL_VERSION, &version) != 0 || strcmp(driver, "amdgpu") != 0)
      return "the GPU's kernel driver is not amdgpu";
   if (node_ioctl(fd, DRM_IOCTL_AMDGPU_INFO, &request) != 0)
      return "the kernel does not describe the GPU";

   *chip = (struct chip){generation_of(&info), version.version_minor,
                         info.ids_flags & AMDGPU_IDS_FLAGS_FUSION};
   return NULL;
}

static bool
kernel_allows(const struct chip *chip, enum channel channel)
{
   return chip->generation > GFX7 || chip->drm_minor >= MINOR_WITH_ALL_REGISTERS ||
          channel == CHANNEL_GRBM_STATUS;
}

const char *
chip_find_busy_bit(const struct chip *chip, unsigned counter, struct busy_bit *bit)
{
   if (chip->generation == GFX_UNKNOWN)
      return "the registers of this GPU's generation are not known";

   for (size_t i = 0; i < ARRAY_SIZE(blocks); i++) {
      if (blocks[i].counter == counter && blocks[i].first <= chip->generation &&
          chip->generation <= blocks[i].last) {
         *bit = blocks[i].bit;
         return kernel_allows(chip, bit->channel) ? NULL : "it needs amdgpu 3.36 or later";
      }
   }
   return "this GPU's generation does not report that block";
}
