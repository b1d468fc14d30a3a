/* SPDX-License-Identifier: MIT */

#include "events.h"

#include <string.h>

#include "util.h"

#define GRBM_GFX_INDEX 0x30800
#define INDEX_ALL_INSTANCES (1u << 30)
#define INDEX_ALL_ENGINES (1u << 31)

#define CP_PERFMON_CNTL 0x36020
#define PERFMON_RESET 0

#define SQ_PERFCOUNTER_CTRL 0x36780

/* SQ's selects have masks above the event. */
#define EVENT_MASK 0x1ff

/* clang-format off */
static const struct block {
   const char *name;
   unsigned only_on; /* the major number of a generation, or 0 */
   uint32_t first_counter;
   int32_t counter_stride;
   uint32_t selects[MAX_SLOTS];
} blocks[BLOCK_COUNT + 1] = {
   {"grbm",  0,  0x34100, 12, {0x36100, 0x36104}},
   {"cpf",   0,  0x34028, -8, {0x3601c, 0x36014}},
   {"pa_su", 9,  0x34400, 8,  {0x36400, 0x36408, 0x36410, 0x36414}},
   {"pa_su", 10, 0x34400, 8,  {0x36400, 0x36408, 0x36410, 0x36418}},
   {"pa_sc", 0,  0x34500, 8,  {0x36500, 0x36508, 0x3650c, 0x36510, 0x36514, 0x36518, 0x3651c,
                               0x36520}},
   {"sq",    0,  0x34700, 8,  {0x36700, 0x36704, 0x36708, 0x3670c, 0x36710, 0x36714, 0x36718,
                               0x3671c, 0x36720, 0x36724, 0x36728, 0x3672c, 0x36730, 0x36734,
                               0x36738, 0x3673c}},
   {"tcp",   0,  0x34d00, 8,  {0x36d00, 0x36d08, 0x36d10, 0x36d14}},
   {"tcc",   9,  0x34e00, 8,  {0x36e00, 0x36e08, 0x36e10, 0x36e14}},
   {"gl2c",  10, 0x34e00, 8,  {0x36e00, 0x36e08, 0x36e10, 0x36e14}},
   {"gl1c",  10, 0x34e80, 8,  {0x36e80, 0x36e88, 0x36e8c, 0x36e90}},
   {"db",    0,  0x35100, 8,  {0x37100, 0x37108, 0x37110, 0x37118}},
};
/* clang-format on */

/* A block that has a row for each generation goes by its first. */
static const struct block *
find_block(const char *name, size_t length)
{
   for (const struct block *block = blocks; block->name; block++) {
      if (strlen(block->name) == length && strncmp(block->name, name, length) == 0)
         return block;
   }
   return NULL;
}

static uint64_t
item_of(const struct block *block, uint64_t event)
{
   return (uint64_t)(find_block(block->name, strlen(block->name)) - blocks) << 16 | event;
}

bool
event_parse(const char *name, uint64_t *item)
{
   const size_t length = strcspn(name, ".");
   const struct block *block = name[length] ? find_block(name, length) : NULL;
   const char *cursor = name + length + 1;
   uint64_t event;

   if (!block || !number_parse(&cursor, &event) || *cursor || event > EVENT_MASK)
      return false;
   *item = item_of(block, event);
   return true;
}

/* Finds the block and the slot whose select register, or whose counter, is at `address`. */
static const struct block *
find_slot(const struct call *call, uint32_t address, bool is_select, int *slot)
{
   for (const struct block *block = blocks; block->name; block++) {
      if (block->only_on && block->only_on != call->gpu->chip->gfx.major)
         continue;

      for (*slot = 0; *slot < MAX_SLOTS && block->selects[*slot]; ++*slot) {
         const uint32_t counter = block->first_counter + (uint32_t)(*slot * block->counter_stride);

         if (address == (is_select ? block->selects[*slot] : counter))
            return block;
      }
   }
   return NULL;
}

static unsigned
engine_in(uint32_t index)
{
   return (index >> 16 & 0xff) % MAX_ENGINES;
}

static unsigned
instance_in(uint32_t index)
{
   return (index & 0xff) % MAX_INSTANCES;
}

static void
select_event(uint16_t selects[MAX_ENGINES][MAX_INSTANCES], uint32_t index, uint32_t event)
{
   for (unsigned engine = 0; engine < MAX_ENGINES; engine++) {
      for (unsigned instance = 0; instance < MAX_INSTANCES; instance++) {
         if ((index & INDEX_ALL_ENGINES || engine == engine_in(index)) &&
             (index & INDEX_ALL_INSTANCES || instance == instance_in(index)))
            selects[engine][instance] = (uint16_t)(event + 1);
      }
   }
}

void
events_write_register(struct call *call, struct counter_state *state, uint32_t address,
                      uint32_t value)
{
   const struct block *block;
   int slot;

   if (address == GRBM_GFX_INDEX)
      state->index = value;
   else if (address == CP_PERFMON_CNTL && (value & 0xf) == PERFMON_RESET)
      state->draws = 0;
   else if (address == SQ_PERFCOUNTER_CTRL)
      call_count(call, (struct target){TARGET_STAGES, value});
   else if ((block = find_slot(call, address, true, &slot)))
      select_event(state->selects[block - blocks][slot], state->index, value & EVENT_MASK);
}

uint64_t
events_read_counter(struct call *call, const struct counter_state *state, uint32_t address)
{
   int slot;
   const struct block *block = find_slot(call, address, false, &slot);
   const unsigned select =
      block
         ? state->selects[block - blocks][slot][engine_in(state->index)][instance_in(state->index)]
         : 0;

   call_count(call, target_whole(TARGET_EVENT));
   if (!select)
      return 0;

   const uint64_t item = item_of(block, select - 1);
   return call_visit(call, (struct target){TARGET_EVENT, item}, 0) +
          call_apply(call, (struct target){TARGET_EVENT_PER_DRAW, item}, 0) * state->draws +
          call_apply(call, (struct target){TARGET_EVENT_PER_MIB, item}, 0) * state->largest_mib;
}
