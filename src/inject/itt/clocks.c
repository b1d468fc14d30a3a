/* SPDX-License-Identifier: MIT */
#include "inject/itt/clocks.h"

#include "util/clock.h"

struct mapping {
   _Atomic uint64_t frequency, base, base_ns;
};

struct itt_clock {
   /* The program can see these. */
   struct itt_clock_info info;
   itt_clock_callback *callback;
   void *data;
   void *reserved[3];

   /* Readers use one of these while the other is being renewed. */
   struct mapping mappings[2];
   atomic_uint current;
   atomic_uint num_resets; /* as of its last renewal */
   atomic_bool is_being_renewed;
};

static atomic_uint num_resets;

static void
synchronize(struct itt_clock *clock)
{
   unsigned spare = !clock->current;
   struct itt_clock_info info = {0};

   clock->callback(&info, clock->data);
   clock->mappings[spare].base_ns = clock_now_ns();
   clock->mappings[spare].base = info.base;
   clock->mappings[spare].frequency = info.frequency;
   clock->info = info;
   clock->current = spare;
}

struct itt_clock *
itt_clock_create(itt_clock_callback *callback, void *data)
{
   static struct itt_clock unusable;
   struct itt_clock *clock = callback ? atom_allocate(sizeof(*clock)) : NULL;

   if (!clock)
      return &unusable;

   clock->callback = callback;
   clock->data = data;
   clock->num_resets = num_resets;
   synchronize(clock);
   return clock;
}

/* A callback may have been unloaded, so each is called only when its clock is next used. */
void
itt_clocks_reset(void)
{
   num_resets++;
}

/* Returns UINT64_MAX for a time that cannot be converted, and its span is then dropped. */
uint64_t
itt_clock_convert(struct itt_clock *clock, uint64_t timestamp)
{
   unsigned wanted = num_resets;

   if (clock->callback && clock->num_resets != wanted &&
       !atomic_exchange(&clock->is_being_renewed, true)) {
      synchronize(clock);
      clock->num_resets = wanted;
      clock->is_being_renewed = false;
   }

   const struct mapping *mapping = &clock->mappings[atomic_load(&clock->current)];
   uint64_t frequency = mapping->frequency;
   if (!frequency)
      return UINT64_MAX;

   __int128 ns =
      mapping->base_ns + (__int128)(int64_t)(timestamp - mapping->base) * NS_PER_S / frequency;
   return ns >= 0 && ns <= INT64_MAX ? (uint64_t)ns : UINT64_MAX;
}

uint64_t
itt_timestamp(void)
{
   struct itt_thread *thread = itt_thread();

   return thread ? fast_clock_now(&thread->clock) : clock_now_ns();
}
