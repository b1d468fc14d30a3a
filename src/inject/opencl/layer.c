/* SPDX-License-Identifier: MIT */
#include "inject/opencl/layer.h"

#include <dlfcn.h>

#include "backends/opencl/ledger.h"
#include "inject/capture/collectors.h"
#include "inject/opencl/events.h"
#include "inject/opencl/pending.h"
#include "inject/opencl/timeline.h"
#include "util/fast_clock.h"

/* The last call that we need. Every loader with layers has it. */
#define MIN_ENTRIES (offsetof(cl_icd_dispatch, clGetDeviceAndHostTimer) / sizeof(void *) + 1)
#define NUM_ENTRIES (sizeof(cl_icd_dispatch) / sizeof(void *))

cl_icd_dispatch below;

uint64_t
layer_rough_now(void)
{
   static _Thread_local struct fast_clock clock;

   return fast_clock_now(&clock);
}

/* A program may unload the loader while we still have commands to ask it about. */
static void
keep_loaded(const void *function)
{
   Dl_info library;

   if (dladdr(function, &library))
      dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
}

static void
start(const cl_icd_dispatch *target, size_t num_entries)
{
   static const struct opencl_collector collector = {
      .collect = pending_collect,
      .flush = queues_flush,
      .has_open_user_events = events_has_open_user_events,
   };

   memcpy(&below, target, num_entries * sizeof(void *));
   keep_loaded(below.clGetEventInfo);
   fast_clock_probe();
   ledger_init();
   pthread_atfork(NULL, NULL, pending_forget);
   ledger_collector = &collector;
   ledger_watchers += timeline_init();
   collectors_add("opencl");
}

cl_int
glperfmon_opencl_init_layer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                            cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
   if (num_entries < MIN_ENTRIES || !target_dispatch || !num_entries_ret || !layer_dispatch_ret)
      return CL_INVALID_VALUE;

   *num_entries_ret = MIN2(num_entries, NUM_ENTRIES);
   *layer_dispatch_ret = &opencl_hooks;

   /* The first loader serves a second one's objects too: each leads to its own driver. */
   if (!ledger_collector)
      start(target_dispatch, *num_entries_ret);
   return CL_SUCCESS;
}
