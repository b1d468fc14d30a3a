/* SPDX-License-Identifier: MIT */
#include "backends/amdgpu/gauge.h"

struct gauge
gauge_for_sensor(const struct glperfmon_query_info *info)
{
   return (struct gauge){
      .type = info->type,
      .channel = info->source,
      .mask = UINT64_MAX,
      .scale = channel_scale(info->source),
      .max = info->type == GLPERFMON_TYPE_HZ ? (double)info->max_value.u64 : info->max_value.f,
   };
}

struct gauge
gauge_for_busy_bit(struct busy_bit bit)
{
   return (struct gauge){
      .type = GLPERFMON_TYPE_PERCENTAGE,
      .channel = bit.channel,
      .shift = bit.position,
      .mask = 1,
      .scale = 100,
      .max = 100,
   };
}

bool
gauge_add(struct gauge *gauge, uint64_t reading)
{
   double value = (double)(reading >> gauge->shift & gauge->mask) * gauge->scale;

   if (value > gauge->max)
      return false;

   gauge->sum += value;
   gauge->num_readings++;
   return true;
}

struct glperfmon_result
gauge_mean(const struct gauge *gauge)
{
   struct glperfmon_result result = {.valid = gauge->num_readings > 0};
   double mean = result.valid ? gauge->sum / (double)gauge->num_readings : 0;

   if (gauge->type == GLPERFMON_TYPE_HZ)
      result.value.u64 = (uint64_t)mean;
   else
      result.value.f = (float)mean;
   return result;
}
