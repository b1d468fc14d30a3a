/* SPDX-License-Identifier: MIT */

/* What the hook of a clEnqueue* function does around the driver's, while anything is measuring. */
#ifndef INJECT_OPENCL_ENQUEUE_H
#define INJECT_OPENCL_ENQUEUE_H

#include "inject/opencl/command.h"

/* A call that has succeeded, as xml/api/opencl.xml describes it. */
struct enqueue {
   struct enqueue_function *function;
   uint64_t called, returned;
   cl_command_queue queue;
   cl_event event; /* NULL if the function has none */
   bool is_programs_event;
   bool is_blocking;
   uint64_t bytes;
   cl_kernel kernel;
   cl_uint dimensions;
   const size_t *global_size, *local_size;
};

void enqueue_follow(const struct enqueue *enqueue);

uint64_t region_bytes(const size_t *region);
uint64_t image_bytes(cl_mem image, const size_t *region);

#endif
