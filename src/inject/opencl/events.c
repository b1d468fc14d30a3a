/* SPDX-License-Identifier: MIT */
#include "inject/opencl/events.h"

#include "inject/opencl/layer.h"
#include "inject/opencl/pending.h"
#include "inject/opencl/queues.h"

static atomic_uint num_open_user_events;

cl_int
events_get_info(cl_event event, cl_event_info name, size_t size, void *value, size_t *size_ret)
{
   cl_int error = below.clGetEventInfo(event, name, size, value, size_ret), answer;

   if (error != CL_SUCCESS || !value ||
       (name != CL_EVENT_REFERENCE_COUNT && name != CL_EVENT_COMMAND_EXECUTION_STATUS))
      return error;

   memcpy(&answer, value, sizeof(answer));
   if (name == CL_EVENT_REFERENCE_COUNT) {
      answer -= pending_holds(event);
      memcpy(value, &answer, sizeof(answer));
   } else if (answer <= CL_COMPLETE) {
      pending_collect_event(event);
      pending_collect(false);
   }
   return error;
}

cl_int
events_get_profiling_info(cl_event event, cl_profiling_info name, size_t size, void *value,
                          size_t *size_ret)
{
   cl_command_queue handle = NULL;

   below.clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), &handle, NULL);

   const struct queue *queue = queues_find(handle);
   return queue && queue->hides_profiling
             ? CL_PROFILING_INFO_NOT_AVAILABLE
             : below.clGetEventProfilingInfo(event, name, size, value, size_ret);
}

cl_int
events_wait(cl_uint num_events, const cl_event *events)
{
   cl_int error = below.clWaitForEvents(num_events, events);

   if (error == CL_SUCCESS || error == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) {
      for (cl_uint i = 0; i < num_events; i++)
         pending_collect_event(events[i]);
      pending_collect(false);
   }
   return error;
}

cl_int
events_finish(cl_command_queue queue)
{
   cl_int error = below.clFinish(queue);

   pending_collect(false);
   return error;
}

cl_event
events_create_user_event(cl_context context, cl_int *error)
{
   cl_event event = below.clCreateUserEvent(context, error);

   num_open_user_events += event != NULL;
   return event;
}

cl_int
events_set_user_event_status(cl_event event, cl_int status)
{
   cl_int error = below.clSetUserEventStatus(event, status);

   if (error == CL_SUCCESS) {
      num_open_user_events--;
      if (status < CL_COMPLETE)
         pending_collect(true);
   }
   return error;
}

bool
events_has_open_user_events(void)
{
   return num_open_user_events;
}
