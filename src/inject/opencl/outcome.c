/* SPDX-License-Identifier: MIT */
#include "inject/opencl/outcome.h"

#include "inject/opencl/layer.h"
#include "util/clock.h"

#define TIMER_PERIOD (100 * NS_PER_MS)

/* The longest tick that we allow a device's clock. */
#define COARSEST_TICK (10 * NS_PER_MS)

/* The driver also gives a host time, but does not say on which clock, so we read our own. */
static struct device_reading
read_timer(cl_device_id device)
{
   uint64_t earliest = clock_now_ns();
   cl_ulong device_time, host_time;

   if (below.clGetDeviceAndHostTimer(device, &device_time, &host_time) != CL_SUCCESS)
      return (struct device_reading){0};
   return (struct device_reading){device_time, earliest, clock_now_ns()};
}

struct outcome
outcome_read(struct queue *queue, cl_event event, cl_int status)
{
   struct outcome outcome = {.has_stamps = status == CL_COMPLETE, .seen = clock_now_ns()};

   for (unsigned i = 0; outcome.has_stamps && i < STAMP_COUNT; i++) {
      outcome.has_stamps =
         below.clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED + i, sizeof(cl_ulong),
                                       &outcome.stamps[i], NULL) == CL_SUCCESS;
   }
   if (queue->facts.has_timer && outcome.seen >= queue->next_timer_reading) {
      queue->next_timer_reading = outcome.seen + TIMER_PERIOD;
      outcome.timer = read_timer(queue->facts.device);
   }
   return outcome;
}

bool
outcome_is_sound(const struct outcome *outcome, const struct command *command)
{
   const cl_ulong *stamps = outcome->stamps;
   uint64_t lifetime = outcome->seen - command->called;

   return outcome->has_stamps && stamps[STAMP_QUEUED] &&
          stamps[STAMP_QUEUED] <= stamps[STAMP_SUBMIT] &&
          stamps[STAMP_SUBMIT] <= stamps[STAMP_START] && stamps[STAMP_START] <= stamps[STAMP_END] &&
          stamps[STAMP_END] - stamps[STAMP_QUEUED] <=
             lifetime + lifetime / MAX_DRIFT_DIVISOR + COARSEST_TICK;
}

struct opencl_totals
outcome_totals(const struct outcome *outcome, const struct command *command)
{
   const cl_ulong *stamps = outcome->stamps;

   return (struct opencl_totals){{
      [OPENCL_QUERY_CL_COMMANDS] = 1,
      [OPENCL_QUERY_CL_KERNELS] = command->is_kernel,
      [OPENCL_QUERY_CL_QUEUED_TIME] = stamps[STAMP_SUBMIT] - stamps[STAMP_QUEUED],
      [OPENCL_QUERY_CL_SUBMIT_TIME] = stamps[STAMP_START] - stamps[STAMP_SUBMIT],
      [OPENCL_QUERY_CL_RUN_TIME] = stamps[STAMP_END] - stamps[STAMP_START],
      [OPENCL_QUERY_CL_TRANSFER_BYTES] = command->bytes,
   }};
}
