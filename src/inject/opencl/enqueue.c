/* SPDX-License-Identifier: MIT */
#include "inject/opencl/enqueue.h"

#include "inject/opencl/layer.h"
#include "inject/opencl/pending.h"
#include "inject/opencl/timeline.h"

void
enqueue_follow(const struct enqueue *enqueue)
{
   struct command command = {
      .queue = queues_adopt(enqueue->queue),
      .event = enqueue->event,
      .called = enqueue->called,
      .returned = enqueue->returned,
      .bytes = enqueue->bytes,
      .is_kernel = enqueue->kernel,
   };

   timeline_write_enqueue(enqueue, &command);
   if (enqueue->is_programs_event)
      below.clRetainEvent(command.event);
   pending_add(&command);
   if (enqueue->is_blocking)
      pending_collect(false);
}

uint64_t
region_bytes(const size_t *region)
{
   return region ? (uint64_t)region[0] * region[1] * region[2] : 0;
}

uint64_t
image_bytes(cl_mem image, const size_t *region)
{
   size_t pixel_size = 0;

   below.clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof(pixel_size), &pixel_size, NULL);
   return pixel_size * region_bytes(region);
}
