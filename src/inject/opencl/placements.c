/* SPDX-License-Identifier: MIT */
#include "inject/opencl/placements.h"

#include "util/macros.h"

static struct placement *
at(struct placements *placements, uint64_t index)
{
   return &placements->ring[index % MAX_PLACEMENTS];
}

struct period *
placements_insert(struct placements *placements, struct period on_device)
{
   uint64_t index = placements->count++, oldest = index - MIN2(index, MAX_PLACEMENTS - 1);
   struct period room = {0, UINT64_MAX};

   for (; index > oldest; index--) {
      const struct placement *other = at(placements, index - 1);

      if (other->on_device.end <= on_device.start) {
         room.start = other->on_host.end;
         break;
      }

      /* The gap to the next one stays open, for commands in it that are not reported yet. */
      if (other->on_device.start >= on_device.end)
         room.end = other->on_host.start - (other->on_device.start - on_device.end);
      *at(placements, index) = *other;
   }

   *at(placements, index) = (struct placement){on_device, room};
   return &at(placements, index)->on_host;
}
