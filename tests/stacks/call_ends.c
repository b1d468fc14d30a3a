/* SPDX-License-Identifier: MIT */
#include "util/x86.h"

__attribute__((visibility("default"))) bool ends_in_call(const uint8_t *code, size_t size);

bool
ends_in_call(const uint8_t *code, size_t size)
{
   return x86_ends_in_direct_call(code + size, size) ||
          x86_ends_in_indirect_call(code + size, size);
}
