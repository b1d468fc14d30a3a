/* SPDX-License-Identifier: MIT */
#ifndef SAMPLE_H
#define SAMPLE_H

#include <sys/resource.h>

/* What a query gathers, and its readers get. */
struct rusage_sample {
   struct rusage begin, end;
};

#endif
