/* SPDX-License-Identifier: MIT */

/* What each counter must show under the workloads. */
#ifndef COMMAND_CHECK_HARDWARE_TRUTHS_H
#define COMMAND_CHECK_HARDWARE_TRUTHS_H

#include "command/check/hardware/workloads.h"

/* What is done to a value before it is held against the limits. */
enum comparison {
   AS_IT_IS,
   PER_PIXEL,
   SHARE_OF_TIME, /* in percent */
   TIMES_BASELINE,
   OVER_BASELINE,
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the rows read best in this order. */
struct truth {
   /* For fnmatch() with FNM_EXTMATCH, against both NAME and GROUP/NAME. */
   const char *counters;
   enum workload workload;
   double low, high;
   enum comparison comparison;
   enum workload baseline;
   bool is_of_sum; /* it holds for the counters together, and not for each */
   bool may_lack_value;
   bool is_fallback; /* only for counters that no earlier truth is about */
};

/* Ends with one that has no counters. */
extern const struct truth truths[];

#endif
