/* SPDX-License-Identifier: MIT */

/* The program's calls on events: they show nothing of ours, and tell us what has finished. */
#ifndef INJECT_OPENCL_EVENTS_H
#define INJECT_OPENCL_EVENTS_H

#include <stdbool.h>

#include "inject/opencl/api.h"

__typeof__(clGetEventInfo) events_get_info;
__typeof__(clGetEventProfilingInfo) events_get_profiling_info;
__typeof__(clWaitForEvents) events_wait;
__typeof__(clFinish) events_finish;
__typeof__(clCreateUserEvent) events_create_user_event;
__typeof__(clSetUserEventStatus) events_set_user_event_status;

/* Whether the program has made one that it has not set. */
bool events_has_open_user_events(void);

#endif
