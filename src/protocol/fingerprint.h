/* SPDX-License-Identifier: MIT */

/* A module is an executable or a library. Its first page is the same in memory as on disk, and
 * holds its build id, so that page tells whether a file is the one that a process has loaded. */
#ifndef PROTOCOL_FINGERPRINT_H
#define PROTOCOL_FINGERPRINT_H

#include <stdint.h>
#include <string.h>

#define MODULE_HEAD_SIZE 4096

static inline uint64_t
module_fingerprint(const void *head)
{
   uint64_t hash = 0, word;

   for (size_t i = 0; i < MODULE_HEAD_SIZE; i += sizeof(word)) {
      memcpy(&word, (const char *)head + i, sizeof(word));
      hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
      hash ^= hash >> 32;
   }
   return hash;
}

#endif
