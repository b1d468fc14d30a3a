/* SPDX-License-Identifier: MIT */

/* Maps a device's clock onto ours: a line that moves only as far as it must to pass through each
 * reading, and whose slope comes from readings that are far apart. All zeroes is a new one. */
#ifndef INJECT_OPENCL_DEVICE_CLOCK_H
#define INJECT_OPENCL_DEVICE_CLOCK_H

#include <stdint.h>

/* Clocks whose rates differ by more than one part in this many are not both counting time. */
#define MAX_DRIFT_DIVISOR 100

/* The device's clock showed `device` at some moment from `earliest` to `latest` on ours. */
struct device_reading {
   uint64_t device;
   uint64_t earliest, latest;
};

struct device_clock {
   uint64_t device, host; /* a point on the line */
   double drift;          /* its slope, less 1 */
   struct device_reading reference;
};

void device_clock_correct(struct device_clock *clock, struct device_reading reading);
uint64_t device_clock_to_host(const struct device_clock *clock, uint64_t device);

#endif
