/* SPDX-License-Identifier: MIT */
#include "inject/itt/numbers.h"

#include <string.h>

#define READ(c_type, member, argument_type)                                                        \
   (number->type = (argument_type),                                                                \
    number->member = *(c_type *)memcpy(&(c_type){0}, (const char *)array + index * sizeof(c_type), \
                                       sizeof(c_type)),                                            \
    true)

bool
itt_read_number(enum itt_number_type type, const void *array, size_t index,
                struct glperfmon_argument *number)
{
   switch (type) {
   case ITT_U64:
      return READ(uint64_t, u64, GLPERFMON_ARGUMENT_U64);
   case ITT_S64:
      return READ(int64_t, i64, GLPERFMON_ARGUMENT_I64);
   case ITT_U32:
      return READ(uint32_t, u64, GLPERFMON_ARGUMENT_U64);
   case ITT_S32:
      return READ(int32_t, i64, GLPERFMON_ARGUMENT_I64);
   case ITT_U16:
      return READ(uint16_t, u64, GLPERFMON_ARGUMENT_U64);
   case ITT_S16:
      return READ(int16_t, i64, GLPERFMON_ARGUMENT_I64);
   case ITT_FLOAT:
      return READ(float, real, GLPERFMON_ARGUMENT_REAL);
   case ITT_DOUBLE:
      return READ(double, real, GLPERFMON_ARGUMENT_REAL);
   default:
      return false;
   }
}
