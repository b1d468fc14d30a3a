/* SPDX-License-Identifier: MIT */

/* Whether two sets of runs differ by more than runs of one program do. */
#ifndef COMMAND_ANALYSIS_STUDENT_H
#define COMMAND_ANALYSIS_STUDENT_H

#include <stdint.h>

#define MAX_RUNS_PER_SIDE 100

/* Student's test on the means of the two sides, without a run that a busy machine has spoilt. */
struct difference {
   double centers[2];
   double error; /* standard, of their difference; NaN without two runs on each side */
   double freedom;
};

/* Sorts the values, and leaves out those that are NaN. */
struct difference student_compare(double *const values[2], const uint32_t counts[2]);

/* Half the width of the interval that the true difference is outside of with this chance. */
double student_margin(struct difference difference, double chance);

#endif
