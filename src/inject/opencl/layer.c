/* SPDX-License-Identifier: MIT */
#include "inject/opencl/layer.h"

#include <dlfcn.h>
#include <pthread.h>

#include "backends/opencl/collector.h"
#include "inject/capture/collectors.h"
#include "inject/opencl/events.h"
#include "inject/opencl/pending.h"
#include "inject/opencl/timeline.h"
#include "util/macros.h"

/* The last call that we need. Every loader with layers has it. */
#define MIN_ENTRIES (offsetof(cl_icd_dispatch, clGetDeviceAndHostTimer) / sizeof(void *) + 1)
#define NUM_ENTRIES (sizeof(cl_icd_dispatch) / sizeof(void *))

cl_icd_dispatch below;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool has_started;
static bool is_recording;

void
layer_lock(void)
{
   pthread_mutex_lock(&mutex);
}

void
layer_unlock(void)
{
   pthread_mutex_unlock(&mutex);
}

bool
layer_is_measuring(void)
{
   return is_recording || opencl_backend_is_counting();
}

/* A program may unload the loader, and with it the layers below ours, while we still have commands
 * to ask them about. */
static void
keep_loaded(const void *function)
{
   Dl_info library;

   if (dladdr(function, &library))
      dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
   dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_NOLOAD);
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
   opencl_backend_attach(&collector);

   /* We call the backend with our lock held, so fork() must take ours first. It runs these handlers
    * in the reverse of this order. */
   pthread_atfork(layer_lock, layer_unlock, layer_unlock);
   pthread_atfork(NULL, NULL, pending_forget);
   is_recording = timeline_init();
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

   /* A process may have two loaders. Every OpenCL object points to its own driver's functions, so
    * the first loader's table serves the second one's objects too. */
   if (!atomic_exchange(&has_started, true))
      start(target_dispatch, *num_entries_ret);
   return CL_SUCCESS;
}
