/* SPDX-License-Identifier: MIT */

/* A thread's registers and the top of its stack, at one instant, on x86-64. */
#ifndef COMMAND_STACKS_SNAPSHOT_H
#define COMMAND_STACKS_SNAPSHOT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* By their numbers in DWARF. Compilers find a function's frame from no others. */
enum {
   REGISTER_BX = 3,
   REGISTER_FP = 6,
   REGISTER_SP = 7,
   REGISTER_PC = 16,
   REGISTER_COUNT
};

struct registers {
   uint64_t of[REGISTER_COUNT];
   uint32_t known; /* a bit for each */
};

struct snapshot {
   uint64_t time;
   struct registers registers;
   const char *stack; /* from the stack pointer up */
   uint64_t stack_size;
};

static inline void
registers_set(struct registers *registers, unsigned number, uint64_t value)
{
   registers->of[number] = value;
   registers->known |= 1u << number;
}

static inline bool
registers_have(const struct registers *registers, uint64_t number)
{
   return number < REGISTER_COUNT && registers->known & 1u << number;
}

static inline bool
snapshot_read(const struct snapshot *snapshot, uint64_t address, uint64_t *value)
{
   uint64_t offset = address - snapshot->registers.of[REGISTER_SP];

   if (offset > snapshot->stack_size || snapshot->stack_size - offset < sizeof(*value))
      return false;
   memcpy(value, snapshot->stack + offset, sizeof(*value));
   return true;
}

#endif
