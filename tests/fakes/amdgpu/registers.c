/* SPDX-License-Identifier: MIT */

#include "registers.h"

#include <string.h>

#include "util.h"

enum {
   GB_ADDR_CONFIG = 0x263e,
   GB_TILE_MODE0 = 0x2644,
   GB_MACROTILE_MODE0 = 0x2664,
   TILE_MODES = 32,
   MACROTILE_MODES = 16,
};

static const struct allowed_register {
   const char *name;
   uint32_t offset;
   uint8_t first_gfx, last_gfx;
   uint32_t idle_value;
   uint32_t sdma_engines_needed;
} allowed[] = {
   /* An idle chip still shows free FIFO entries and clean caches, so readers have to mask. */
   {.name = "grbm_status", 0x2004, 6, 12, .idle_value = 0x00003028},
   {.name = "grbm_status2", 0x2002, 6, 12, .idle_value = 0x00000008},
   {.name = "grbm_status_se0", 0x2005, 6, 12, .idle_value = 0x00000006},
   {.name = "grbm_status_se1", 0x2006, 6, 12, .idle_value = 0x00000006},
   {.name = "grbm_status_se2", 0x200e, 7, 12, .idle_value = 0x00000006},
   {.name = "grbm_status_se3", 0x200f, 7, 12, .idle_value = 0x00000006},
   {.name = "srbm_status", 0x394, 6, 8},
   {.name = "srbm_status2", 0x393, 6, 8},
   {.name = "srbm_status3", 0x395, 8, 8},
   {.name = "cp_stat", 0x21a0, 6, 12},
   {.name = "cp_stalled_stat1", 0x219d, 6, 12},
   {.name = "cp_stalled_stat2", 0x219e, 6, 12},
   {.name = "cp_stalled_stat3", 0x219c, 6, 12},
   {.name = "cp_cpc_status", 0x2084, 7, 12},
   {.name = "cp_cpc_busy_stat", 0x2085, 7, 12},
   {.name = "cp_cpc_stalled_stat1", 0x2086, 7, 12},
   {.name = "cp_cpf_status", 0x2087, 7, 12},
   {.name = "cp_cpf_busy_stat", 0x2088, 7, 12},
   {.name = "cp_cpf_stalled_stat1", 0x2089, 7, 12},
   {.name = "db_debug2", 0x260d, 9, 9},
   {.name = "mc_arb_ramcfg", 0x9d8, 6, 8, .idle_value = 2 /* sixteen banks */},
   {.name = "cc_rb_backend_disable", 0x263d, 6, 8},
   {.name = "gc_user_rb_backend_disable", 0x26df, 6, 8},
   {.name = "gb_backend_map", 0x263f, 7, 8},
   {.name = "pa_sc_raster_config", 0xa0d4, 6, 8},
   {.name = "pa_sc_raster_config_1", 0xa0d5, 7, 8},

   /* The first two SDMA engines' status moves between generations. Bit 0 means idle. */
   {.offset = 0x340d, 6, 8, .idle_value = 1},
   {.offset = 0x360d, 6, 8, .idle_value = 1},
   {.offset = 0x1285, 9, 11, .idle_value = 1},
   {.offset = 0x1485, 9, 9, .idle_value = 1, .sdma_engines_needed = 2},
   {.offset = 0x1885, 10, 11, .idle_value = 1},
   {.offset = 0x1284, 12, 12, .idle_value = 1},
   {.offset = 0x1884, 12, 12, .idle_value = 1},
};

/*
 * Mesa computes surface layouts from the tile modes before gfx9, and expects each kind of layout at
 * a fixed index. Nothing is ever drawn, so any consistent bank geometry will do.
 */
#define BANK_GEOMETRY 0xc0u /* sixteen banks, each one tile wide and high */

static uint32_t
tile_mode(const struct chip *chip, uint32_t index)
{
   enum {
      LINEAR = 1,
      THIN_1D = 2,
      THICK_1D = 3,
      THIN_2D = 4,
      THICK_2D = 7
   };
   enum {
      DISPLAY,
      THIN,
      DEPTH,
      ROTATED
   };
   const bool is_gfx6 = chip->gfx.major == 6;
   uint32_t array = THIN_2D, micro = THIN;

   if (index < 8)
      micro = DEPTH;
   else if (index < 13)
      micro = DISPLAY;
   else if (index >= 27 && !is_gfx6)
      micro = ROTATED;

   if (index == 8)
      array = LINEAR;
   else if (index == (is_gfx6 ? 4 : 5) || index == 9 || index == 13 || (index == 27 && !is_gfx6))
      array = THIN_1D;
   else if (index == 18)
      array = THICK_1D;
   else if (index == 19 || index == 20)
      array = THICK_2D;

   const uint32_t log2_split = index < 4 ? index : 4;
   const uint32_t mode = array << 2 | chip->pipe_config << 6 | log2_split << 11;

   return is_gfx6 ? mode | micro | BANK_GEOMETRY << 14 : mode | micro << 22;
}

bool
register_read(const struct chip *chip, uint32_t offset, uint32_t *value)
{
   const uint8_t gfx = chip->gfx.major;

   for (size_t i = 0; i < ARRAY_SIZE(allowed); i++) {
      const struct allowed_register *entry = &allowed[i];

      if (entry->offset == offset && gfx >= entry->first_gfx && gfx <= entry->last_gfx &&
          chip->sdma_engines >= entry->sdma_engines_needed) {
         *value = entry->idle_value;
         return true;
      }
   }

   if (offset == GB_ADDR_CONFIG)
      *value = chip->address_config;
   else if (gfx <= 8 && offset - GB_TILE_MODE0 < TILE_MODES)
      *value = tile_mode(chip, offset - GB_TILE_MODE0);
   else if ((gfx == 7 || gfx == 8) && offset - GB_MACROTILE_MODE0 < MACROTILE_MODES)
      *value = BANK_GEOMETRY;
   else
      return false;
   return true;
}

bool
register_find(const char *name, uint32_t *offset)
{
   for (size_t i = 0; i < ARRAY_SIZE(allowed); i++) {
      if (allowed[i].name && strcmp(allowed[i].name, name) == 0) {
         *offset = allowed[i].offset;
         return true;
      }
   }
   return false;
}
