/* SPDX-License-Identifier: MIT */

/* Recognises the call instruction that a true return address follows. */
#ifndef UTIL_X86_H
#define UTIL_X86_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define X86_MAX_CALL_SIZE 7
#define X86_DIRECT_CALL_SIZE 5

static inline int64_t
x86_displacement_at(const uint8_t *code)
{
   int32_t displacement;

   memcpy(&displacement, code, sizeof(displacement));
   return displacement;
}

/* These may read the `size` bytes before `end`. A direct call's last four are its displacement. */
static inline bool
x86_ends_in_direct_call(const uint8_t *end, size_t size)
{
   return size >= X86_DIRECT_CALL_SIZE && end[-X86_DIRECT_CALL_SIZE] == 0xe8;
}

static inline bool
x86_ends_in_indirect_call(const uint8_t *end, size_t size)
{
   for (size_t length = 2; length <= size && length <= X86_MAX_CALL_SIZE; length++) {
      const uint8_t *call = end - length;
      unsigned mode = call[1] >> 6, base = call[1] & 7;
      bool has_index = mode != 3 && base == 4;

      if (call[0] != 0xff || (call[1] & 0x38) != 0x10 || (has_index && length == 2))
         continue;
      if (has_index)
         base = call[2] & 7;

      size_t displacement = mode == 1 ? 1 : mode == 2 || (mode == 0 && base == 5) ? 4 : 0;
      if (length == 2 + has_index + displacement)
         return true;
   }
   return false;
}

#endif
