/* SPDX-License-Identifier: MIT */
#include "core/value.h"

#include <float.h>

static const struct {
   const char *name;
   enum value_format format;
} types[GLPERFMON_TYPE_COUNT] = {
   [GLPERFMON_TYPE_UINT64] = {"uint64", VALUE_U64},
   [GLPERFMON_TYPE_UINT] = {"uint", VALUE_U32},
   [GLPERFMON_TYPE_FLOAT] = {"float", VALUE_FLOAT},
   [GLPERFMON_TYPE_PERCENTAGE] = {"percentage", VALUE_FLOAT},
   [GLPERFMON_TYPE_BYTES] = {"bytes", VALUE_U64},
   [GLPERFMON_TYPE_MICROSECONDS] = {"microseconds", VALUE_U64},
   [GLPERFMON_TYPE_HZ] = {"hz", VALUE_U64},
   [GLPERFMON_TYPE_DBM] = {"dbm", VALUE_FLOAT},
   [GLPERFMON_TYPE_TEMPERATURE] = {"temperature", VALUE_FLOAT},
   [GLPERFMON_TYPE_VOLTS] = {"volts", VALUE_FLOAT},
   [GLPERFMON_TYPE_AMPS] = {"amps", VALUE_FLOAT},
   [GLPERFMON_TYPE_WATTS] = {"watts", VALUE_FLOAT},
};

enum value_format
value_format_of(enum glperfmon_query_type type)
{
   return types[type].format;
}

const char *
value_type_name(enum glperfmon_query_type type)
{
   return types[type].name;
}

const char *
result_type_name(enum glperfmon_result_type type)
{
   static const char *const names[] = {
      [GLPERFMON_RESULT_AVERAGE] = "average",
      [GLPERFMON_RESULT_CUMULATIVE] = "cumulative",
      [GLPERFMON_RESULT_LEVEL] = "level",
   };

   return names[type];
}

double
value_to_double(enum value_format format, union glperfmon_value value)
{
   if (format == VALUE_FLOAT)
      return value.f;
   return format == VALUE_U32 ? value.u32 : (double)value.u64;
}

struct glperfmon_result
value_from_double(enum value_format format, double number)
{
   struct glperfmon_result result = {0};
   double rounded = number + 0.5;

   if (format == VALUE_FLOAT && number >= -FLT_MAX && number <= FLT_MAX)
      result = (struct glperfmon_result){.value.f = (float)number, .valid = true};
   else if (format == VALUE_U32 && rounded >= 0 && rounded < 0x1p32)
      result = (struct glperfmon_result){.value.u32 = (uint32_t)rounded, .valid = true};
   else if (format == VALUE_U64 && rounded >= 0 && rounded < 0x1p64)
      result = (struct glperfmon_result){.value.u64 = (uint64_t)rounded, .valid = true};
   return result;
}

bool
value_is_within(enum value_format format, union glperfmon_value value, union glperfmon_value min,
                union glperfmon_value max)
{
   if (format == VALUE_FLOAT)
      return value.f >= min.f && value.f <= max.f;
   if (format == VALUE_U32)
      return value.u32 >= min.u32 && value.u32 <= max.u32;
   return value.u64 >= min.u64 && value.u64 <= max.u64;
}

bool
value_range_is_whole(enum value_format format, union glperfmon_value min, union glperfmon_value max)
{
   if (format == VALUE_FLOAT)
      return false; /* NaN is outside every range */
   return format == VALUE_U32 ? !min.u32 && max.u32 == UINT32_MAX
                              : !min.u64 && max.u64 == UINT64_MAX;
}

bool
value_is_below(enum value_format format, union glperfmon_value a, union glperfmon_value b)
{
   if (format == VALUE_FLOAT)
      return a.f < b.f;
   return format == VALUE_U32 ? a.u32 < b.u32 : a.u64 < b.u64;
}
