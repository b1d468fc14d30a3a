/* SPDX-License-Identifier: MIT */

/* The interface between the OpenCL collector, which follows the program's commands, and the
 * backend, which adds them up for monitors. Neither sees the other's state. */
#ifndef BACKENDS_OPENCL_COLLECTOR_H
#define BACKENDS_OPENCL_COLLECTOR_H

#include "opencl_counters.h"

#define OPENCL_PROFILING_VARIABLE "GLPERFMON_OPENCL_PROFILING"

struct opencl_totals {
   uint64_t counts[OPENCL_NUM_QUERIES];
   bool lacks_times; /* a command ran on a queue without profiling, so the times are unknown */
};

/* What the backend can ask of the collector. It holds no lock during these calls. */
struct opencl_collector {
   /* Counts finished commands that the driver has not announced. A thorough search looks at all
    * of them, and says whether one is running. */
   bool (*collect)(bool thorough);
   void (*flush)(void);
   bool (*has_open_user_events)(void);
};

/* Comes before the calls below. `collector` lasts for ever. */
void opencl_backend_attach(const struct opencl_collector *collector);

/* Whether any monitor of the group is active. */
bool opencl_backend_is_counting(void);

/* Numbers a command as it is enqueued. Each number must be given back once, when the command has
 * finished, with what it adds to the monitors that were active at its enqueue. */
uint64_t opencl_backend_number_command(void);
void opencl_backend_count_command(uint64_t number, const struct opencl_totals *totals);

#endif
