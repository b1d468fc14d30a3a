/* SPDX-License-Identifier: MIT */

/* What is known of one enqueued command. */
#ifndef INJECT_OPENCL_COMMAND_H
#define INJECT_OPENCL_COMMAND_H

#include <stdbool.h>

#include "inject/opencl/api.h"
#include "util/hash.h"

#define MAX_DIMENSIONS 3

/* In the order of CL_PROFILING_COMMAND_*. */
enum stamp {
   STAMP_QUEUED,
   STAMP_SUBMIT,
   STAMP_START,
   STAMP_END,
   STAMP_COUNT,
};

/* One of the clEnqueue* functions. */
struct enqueue_function {
   const char *name, *command_type;
   _Atomic uint32_t label, command_label; /* 0 until they are needed */
};

struct command {
   struct queue *queue;
   cl_event event;
   uint64_t called, returned; /* the enqueue, on our clock */
   uint64_t bytes;
   bool is_kernel;

   /* For the timeline alone. A size of 0 is one that was not given. */
   size_t global_size[MAX_DIMENSIONS], local_size[MAX_DIMENSIONS];
   uint32_t label;
   int32_t thread;

   /* For pending.c. */
   uint64_t number;
   bool is_retired;
   unsigned num_references;
   struct command *prev, *next;
   UT_hash_handle hh;
};

#endif
