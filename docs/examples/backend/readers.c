/* SPDX-License-Identifier: MIT */

/* One function for each counter in rusage.xml that has no formula. */
#include "rusage_counters.h"
#include "sample.h"

static uint64_t
microseconds(struct timeval time)
{
   return (uint64_t)time.tv_sec * 1000000 + time.tv_usec;
}

bool
rusage_read_user_time(const struct rusage_sample *sample, unsigned source,
                      union glperfmon_value *value)
{
   value->u64 = microseconds(sample->end.ru_utime) - microseconds(sample->begin.ru_utime);
   return true;
}

bool
rusage_read_peak_memory(const struct rusage_sample *sample, unsigned source,
                        union glperfmon_value *value)
{
   value->u64 = (uint64_t)sample->end.ru_maxrss * 1024;
   return true;
}
