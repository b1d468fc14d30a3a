/* SPDX-License-Identifier: MIT */

/* The program's command queues. We turn profiling on, and hide that if it did not ask. */
#ifndef INJECT_OPENCL_QUEUES_H
#define INJECT_OPENCL_QUEUES_H

#include <stdatomic.h>
#include <stdbool.h>

#include "inject/opencl/api.h"
#include "inject/opencl/device_clock.h"
#include "inject/opencl/placements.h"

#define MAX_QUEUE_PROPERTIES 32

struct property_list {
   size_t length; /* with the terminator; 0 for no list */
   cl_queue_properties words[MAX_QUEUE_PROPERTIES];
};

/* Events outlive their queue's release, so this lasts until another queue has the same handle. */
struct queue {
   cl_command_queue handle;
   struct queue *next, *next_in_bucket;
   atomic_bool is_profiled; /* in the driver */
   atomic_bool hides_profiling;
   _Atomic uint64_t next_timer_reading;

   /* Fixed while the queue lives. */
   struct queue_facts {
      cl_device_id device;
      bool has_callbacks, has_timer;
      bool is_forced;             /* we added profiling to its properties */
      struct property_list asked; /* the properties that the program gave */
      int32_t track;
   } facts;

   /* These are guarded by layer_lock(). */
   unsigned num_references;    /* the program's own, as far as we have seen them */
   unsigned num_flushes;       /* our calls of clFlush that are in progress */
   unsigned num_releases_owed; /* the program's last releases, delayed until those return */
   struct command *pending;    /* oldest first */
   struct device_clock clock;
   struct placements placements;
};

/* The head of a list that only grows. */
extern struct queue *_Atomic all_queues;

struct queue *queues_find(cl_command_queue handle);

/* For a valid handle, even one that an extension made behind our back. NULL without memory. */
struct queue *queues_adopt(cl_command_queue handle);

/* Flushes those with pending commands. */
void queues_flush(void);

__typeof__(clCreateCommandQueue) queues_create;
__typeof__(clCreateCommandQueueWithProperties) queues_create_with_properties;
__typeof__(clRetainCommandQueue) queues_retain;
__typeof__(clReleaseCommandQueue) queues_release;
__typeof__(clGetCommandQueueInfo) queues_get_info;
__typeof__(clSetCommandQueueProperty) queues_set_property;

#endif
