/* SPDX-License-Identifier: MIT */

/* Reads the built-in counters of the current context through GL_AMD_performance_monitor. */
#ifndef COMMAND_CHECK_HARDWARE_METER_H
#define COMMAND_CHECK_HARDWARE_METER_H

#include "command/check/hardware/workloads.h"
#include "util/array.h"

struct reading {
   double value; /* NaN if there is none */
   struct work_done work;
};

struct metered {
   char group_name[64], name[64], unit[16];
   unsigned group, id, type;
   bool is_wanted[WORKLOAD_COUNT];
   struct reading readings[WORKLOAD_COUNT];
};

struct meter {
   ARRAY(struct metered) counters;
   unsigned num_foreign; /* the counters of the driver and of plug-ins */
};

void meter_init(struct meter *meter);

/* Runs the workload as often as it takes to read every counter that wants it, and clears those
 * wishes. */
void meter_measure(struct meter *meter, enum workload workload);

#endif
