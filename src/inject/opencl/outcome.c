/* SPDX-License-Identifier: MIT */
#include "inject/opencl/outcome.h"

#include "inject/opencl/layer.h"
#include "util/clock.h"
#include "util/macros.h"

#define TIMER_PERIOD (100 * NS_PER_MS)

/* The longest tick that we allow a device's clock. */
#define COARSEST_TICK (10 * NS_PER_MS)

/* Smaller stamps are placeholders: Rusticl 22 gives 0, 1, 2 and 3 for every command. */
#define EARLIEST_STAMP NS_PER_US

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
   struct outcome outcome = {.succeeded = status == CL_COMPLETE, .seen = clock_now_ns()};

   for (unsigned i = 0; outcome.succeeded && queue->is_profiled && i < STAMP_COUNT; i++) {
      if (below.clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED + i, sizeof(cl_ulong),
                                        &outcome.stamps[i], NULL) != CL_SUCCESS)
         outcome.stamps[i] = 0;
   }
   if (queue->facts.has_timer && outcome.seen >= queue->next_timer_reading) {
      queue->next_timer_reading = outcome.seen + TIMER_PERIOD;
      outcome.timer = read_timer(queue->facts.device);
   }
   return outcome;
}

/* Whether the time from this stamp to END fits in the command's life on our clock. */
static bool
is_possible(const struct outcome *outcome, const struct command *command, enum stamp stamp)
{
   uint64_t time = outcome->stamps[stamp], end = outcome->stamps[STAMP_END];
   uint64_t lifetime = outcome->seen - command->called;

   return time >= EARLIEST_STAMP && time <= end &&
          end - time <= lifetime + lifetime / MAX_DRIFT_DIVISOR + COARSEST_TICK;
}

bool
outcome_has_duration(const struct outcome *outcome, const struct command *command)
{
   return is_possible(outcome, command, STAMP_START);
}

bool
outcome_has_delay(const struct outcome *outcome, const struct command *command)
{
   return is_possible(outcome, command, STAMP_QUEUED) &&
          outcome->stamps[STAMP_QUEUED] <= outcome->stamps[STAMP_START];
}

struct opencl_totals
outcome_totals(const struct outcome *outcome, const struct command *command)
{
   const cl_ulong *stamps = outcome->stamps;
   struct opencl_totals totals = {{
      [OPENCL_QUERY_CL_COMMANDS] = 1,
      [OPENCL_QUERY_CL_KERNELS] = command->is_kernel,
      [OPENCL_QUERY_CL_TRANSFER_BYTES] = command->bytes,
   }};

   if (!outcome_has_duration(outcome, command)) {
      totals.lacks_times = true;
      return outcome->succeeded && !command->queue->is_profiled
                ? totals
                : (struct opencl_totals){{[OPENCL_QUERY_CL_INVALID_EVENTS] = 1}};
   }

   totals.counts[OPENCL_QUERY_CL_RUN_TIME] = stamps[STAMP_END] - stamps[STAMP_START];
   if (outcome_has_delay(outcome, command)) {
      /* Intel's driver can report SUBMIT after START. The two waits still add up to the delay. */
      uint64_t submit = MIN2(MAX2(stamps[STAMP_SUBMIT], stamps[STAMP_QUEUED]), stamps[STAMP_START]);

      totals.counts[OPENCL_QUERY_CL_QUEUED_TIME] = submit - stamps[STAMP_QUEUED];
      totals.counts[OPENCL_QUERY_CL_SUBMIT_TIME] = stamps[STAMP_START] - submit;
   }
   return totals;
}
