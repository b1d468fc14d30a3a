/* SPDX-License-Identifier: MIT */

/* An OpenCL layer that makes PoCL into the drivers that we do not have. Variables choose how:
 *
 *    QUIRK_DRIFT=PPM   the device's clock has another origin, and runs this much faster
 *    QUIRK_TIMER       it has clGetDeviceAndHostTimer, and stamps QUEUED only at the start
 *    QUIRK_STAMPS      the times of kernels 1 to 4 of every 5 are impossible, each in its own way
 *    QUIRK_LATE=N      QUEUED (0) or SUBMIT (1) is a second after the truth, and so after END
 *    QUIRK_SILENT      callbacks are accepted and never made
 *    QUIRK_LAZY        no command seems to start before a clFlush
 *    QUIRK_NAME=TEXT   every kernel has this name
 *    QUIRK_SLOW        clEnqueueMarkerWithWaitList takes 5 ms to reach the driver
 *    QUIRK_OLD         the device is of OpenCL 1.0, and asking for a callback would crash
 *
 * It always supplies the calls that PoCL lacks. It serves one queue at a time.
 */
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#include "inject/opencl/api.h"
#include "util/clock.h"

#define EXPORT __attribute__((visibility("default")))
#define QUIRK(name) getenv("QUIRK_" #name)

static cl_icd_dispatch pocl, ours;
static uint64_t origin;
static atomic_bool is_flushed;
static _Atomic cl_command_queue_properties queue_bits;

static cl_ulong
device_time(uint64_t raw)
{
   const char *ppm = QUIRK(DRIFT);
   int64_t elapsed = (int64_t)(raw - origin);

   return ppm ? NS_PER_S + elapsed + elapsed * strtol(ppm, NULL, 10) / 1000000 : raw;
}

static cl_int
get_timer(cl_device_id device, cl_ulong *device_stamp, cl_ulong *host_stamp)
{
   *device_stamp = device_time(clock_read_ns(CLOCK_MONOTONIC_RAW));
   *host_stamp = 1;
   return QUIRK(TIMER) ? CL_SUCCESS : CL_INVALID_OPERATION;
}

static cl_int
get_profiling_info(cl_event event, cl_profiling_info name, size_t size, void *value,
                   size_t *size_ret)
{
   static _Thread_local unsigned num_queued_reads;
   bool is_late = QUIRK(TIMER) && name < CL_PROFILING_COMMAND_START;
   cl_int error = pocl.clGetEventProfilingInfo(event, is_late ? CL_PROFILING_COMMAND_START : name,
                                               size, value, size_ret);
   cl_ulong *stamp = value;

   if (!(queue_bits & CL_QUEUE_PROFILING_ENABLE))
      return CL_PROFILING_INFO_NOT_AVAILABLE;
   if (error != CL_SUCCESS || !stamp)
      return error;

   *stamp = device_time(*stamp);
   const char *late = QUIRK(LATE);
   if (late && name == CL_PROFILING_COMMAND_QUEUED + strtoul(late, NULL, 10))
      *stamp += NS_PER_S;
   num_queued_reads += name == CL_PROFILING_COMMAND_QUEUED;
   switch (QUIRK(STAMPS) ? num_queued_reads % 5 : 0) {
   case 1:
      *stamp = 0;
      break;
   case 2:
      *stamp -= name == CL_PROFILING_COMMAND_END ? NS_PER_S : 0;
      break;
   case 3:
      *stamp += name == CL_PROFILING_COMMAND_END ? 3600 * NS_PER_S : 0;
      break;
   case 4:
      return name == CL_PROFILING_COMMAND_START ? CL_PROFILING_INFO_NOT_AVAILABLE : CL_SUCCESS;
   }
   return CL_SUCCESS;
}

static cl_int
set_callback(cl_event event, cl_int status, void (*callback)(cl_event, cl_int, void *), void *data)
{
   if (QUIRK(OLD))
      abort();
   return QUIRK(SILENT) ? CL_SUCCESS : pocl.clSetEventCallback(event, status, callback, data);
}

static cl_int
get_event_info(cl_event event, cl_event_info name, size_t size, void *value, size_t *size_ret)
{
   return QUIRK(LAZY) && !is_flushed && name == CL_EVENT_COMMAND_EXECUTION_STATUS
             ? answer_info(&(cl_int){CL_QUEUED}, sizeof(cl_int), size, value, size_ret)
             : pocl.clGetEventInfo(event, name, size, value, size_ret);
}

static cl_int
flush(cl_command_queue queue)
{
   is_flushed = true;
   return pocl.clFlush(queue);
}

static cl_int
get_device_info(cl_device_id device, cl_device_info name, size_t size, void *value,
                size_t *size_ret)
{
   static const char version[] = "OpenCL 1.0 quirks";

   return QUIRK(OLD) && name == CL_DEVICE_VERSION
             ? answer_info(version, sizeof(version), size, value, size_ret)
             : pocl.clGetDeviceInfo(device, name, size, value, size_ret);
}

static cl_int
get_kernel_info(cl_kernel kernel, cl_kernel_info name, size_t size, void *value, size_t *size_ret)
{
   const char *text = QUIRK(NAME);

   return text && name == CL_KERNEL_FUNCTION_NAME
             ? answer_info(text, strlen(text) + 1, size, value, size_ret)
             : pocl.clGetKernelInfo(kernel, name, size, value, size_ret);
}

/* PoCL's queue always profiles, and the bits that were asked for are kept here. */
static cl_command_queue
create_queue(cl_context context, cl_device_id device, const cl_queue_properties *list,
             cl_int *error)
{
   queue_bits = list && list[0] == CL_QUEUE_PROPERTIES ? list[1] : 0;
   return pocl.clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, error);
}

static cl_int
get_queue_info(cl_command_queue queue, cl_command_queue_info name, size_t size, void *value,
               size_t *size_ret)
{
   cl_command_queue_properties bits = queue_bits;

   return name == CL_QUEUE_PROPERTIES
             ? answer_info(&bits, sizeof(bits), size, value, size_ret)
             : pocl.clGetCommandQueueInfo(queue, name, size, value, size_ret);
}

static cl_int
set_queue_property(cl_command_queue queue, cl_command_queue_properties bits, cl_bool enable,
                   cl_command_queue_properties *old_bits)
{
   if (old_bits)
      *old_bits = queue_bits;
   queue_bits = enable ? queue_bits | bits : queue_bits & ~bits;
   return CL_SUCCESS;
}

static cl_int
enqueue_marker(cl_command_queue queue, cl_uint count, const cl_event *events, cl_event *event)
{
   if (QUIRK(SLOW))
      usleep(5000);
   return pocl.clEnqueueMarkerWithWaitList(queue, count, events, event);
}

static cl_int
wait_for_events(cl_command_queue queue, cl_uint count, const cl_event *events)
{
   return pocl.clEnqueueBarrierWithWaitList(queue, count, events, NULL);
}

static cl_int
share_objects(cl_command_queue queue, cl_uint num_objects, const cl_mem *objects, cl_uint count,
              const cl_event *events, cl_event *event)
{
   return pocl.clEnqueueMarkerWithWaitList(queue, count, events, event);
}

/* What the driver has, for a test to compare with what the program is told. */
EXPORT cl_command_queue_properties quirks_queue_bits(void);

cl_command_queue_properties
quirks_queue_bits(void)
{
   return queue_bits;
}

EXPORT cl_int
clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
               size_t *param_value_size_ret)
{
   return answer_info(&(cl_layer_api_version){CL_LAYER_API_VERSION_100},
                      sizeof(cl_layer_api_version), param_value_size, param_value,
                      param_value_size_ret);
}

EXPORT cl_int
clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch, cl_uint *num_entries_ret,
            const cl_icd_dispatch **layer_dispatch_ret)
{
   origin = clock_read_ns(CLOCK_MONOTONIC_RAW);
   pocl = *target_dispatch;
   ours = (cl_icd_dispatch){
      .clGetDeviceAndHostTimer = get_timer,
      .clGetEventProfilingInfo = get_profiling_info,
      .clSetEventCallback = set_callback,
      .clGetEventInfo = get_event_info,
      .clFlush = flush,
      .clGetKernelInfo = get_kernel_info,
      .clGetDeviceInfo = get_device_info,
      .clCreateCommandQueueWithProperties = create_queue,
      .clGetCommandQueueInfo = get_queue_info,
      .clSetCommandQueueProperty = set_queue_property,
      .clEnqueueMarkerWithWaitList = enqueue_marker,
      .clEnqueueWaitForEvents = wait_for_events,
      .clEnqueueAcquireGLObjects = share_objects,
      .clEnqueueReleaseGLObjects = share_objects,
      .clEnqueueAcquireEGLObjectsKHR = share_objects,
      .clEnqueueReleaseEGLObjectsKHR = share_objects,
   };
   *num_entries_ret = num_entries;
   *layer_dispatch_ret = &ours;
   return CL_SUCCESS;
}
