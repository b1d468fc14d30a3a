/* SPDX-License-Identifier: MIT */

/* The work that the loop program can repeat. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "gl.h"

#define MAX_NUMBERS 32

/* The command line after the workload's name. */
struct job {
   struct selection selection; /* the arguments that name counters or groups */
   GLuint monitor;             /* has that selection, unless it is empty */
   unsigned num_numbers;
   unsigned numbers[MAX_NUMBERS]; /* the other arguments */
};

struct workload {
   const char *name;
   void (*run)(struct job *job, unsigned count);
   bool monitored; /* the job's monitor, if it has one, is active throughout each batch */
};

/* The system calls that one reading of the cpu group's totals takes. */
void read_cpu_totals(void);

/* Each ends with an entry that has no name. */
extern const struct workload call_workloads[], floor_workloads[], frame_workloads[],
   monitor_workloads[];

#endif
