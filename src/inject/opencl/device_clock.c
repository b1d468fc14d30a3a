/* SPDX-License-Identifier: MIT */
#include "inject/opencl/device_clock.h"

#include "util/clock.h"
#include "util/macros.h"

/* Two readings give a slope when they are this far apart, and this many times as far as they are
 * uncertain. */
#define MIN_BASELINE (100 * NS_PER_MS)
#define BASELINE_PER_WIDTH 5000

static uint64_t
width(struct device_reading reading)
{
   return reading.latest - reading.earliest;
}

uint64_t
device_clock_to_host(const struct device_clock *clock, uint64_t device)
{
   int64_t elapsed = (int64_t)(device - clock->device);

   return clock->host + elapsed + (int64_t)((double)elapsed * clock->drift);
}

static void
measure_drift(struct device_clock *clock, struct device_reading reading)
{
   const struct device_reading reference = clock->reference;
   int64_t baseline = (int64_t)(reading.earliest - reference.earliest);
   uint64_t needed = MAX2(MIN_BASELINE, BASELINE_PER_WIDTH * (width(reference) + width(reading)));

   if (baseline < (int64_t)needed) {
      if (2 * width(reading) < width(reference))
         clock->reference = reading;
      return;
   }

   double drift = (double)baseline / (double)MAX2(reading.device - reference.device, 1) - 1;

   /* A larger drift means that the clock has jumped, as it does over a suspend. */
   if (__builtin_fabs(drift) * MAX_DRIFT_DIVISOR < 1) {
      clock->host = device_clock_to_host(clock, reading.device);
      clock->device = reading.device;
      clock->drift = drift;
   }
   clock->reference = reading;
}

void
device_clock_correct(struct device_clock *clock, struct device_reading reading)
{
   if (!clock->host)
      *clock = (struct device_clock){reading.device, reading.earliest, .reference = reading};
   measure_drift(clock, reading);

   uint64_t host = device_clock_to_host(clock, reading.device);
   if (host < reading.earliest || host > reading.latest) {
      clock->device = reading.device;
      clock->host = (int64_t)(host - reading.earliest) < 0 ? reading.earliest : reading.latest;
   }
}
