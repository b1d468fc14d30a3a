/* SPDX-License-Identifier: MIT */
#include "command/stacks/frame_pointer.h"

#include "util/macros.h"
#include "util/x86.h"

#define WORD 8

/* The bytes that the function's prologue puts below its return address. Other instructions can
 * stand among those that it looks for, so this is only where to start searching. */
static uint64_t
prologue_size(const struct address_space *space, uint64_t function)
{
   static const uint8_t set_frame_pointer[] = {0x48, 0x89, 0xe5}; /* mov %rsp, %rbp */
   uint8_t code[96] = {0};
   const uint8_t *end = code + sizeof(code) - 7;
   uint64_t size = WORD;

   address_space_read(space, function, code, sizeof(code));
   const uint8_t *at = memmem(code, sizeof(code), set_frame_pointer, sizeof(set_frame_pointer));

   /* The saved registers are pushed in this order: r15 to r12, and rbx. */
   for (uint8_t next = 0x57; at && at < end; at++) {
      if (at[0] == 0x41 && at[1] >= 0x54 && at[1] <= next) {
         next = *++at - 1;
         size += WORD;
      } else if (at[0] == 0x53 && next >= 0x53) {
         next = 0;
         size += WORD;
      } else if (at[0] == 0x48 && at[1] == 0x83 && at[2] == 0xec) { /* sub $byte, %rsp */
         return size + MAX2((int8_t)at[3], 0);
      } else if (at[0] == 0x48 && at[1] == 0x81 && at[2] == 0xec) { /* sub $long, %rsp */
         return size + MAX2(x86_displacement_at(at + 3), 0);
      } else if (at[0] == 0xe8) { /* a call, which no prologue has */
         break;
      }
   }
   return size;
}

static uint64_t
read_pointer(const struct address_space *space, uint64_t address)
{
   uint64_t value = 0;

   address_space_read(space, address, &value, sizeof(value));
   return value;
}

/* Where the code at `address` jumps to, if it is a stub of the procedure linkage table. */
static uint64_t
follow_stub(const struct address_space *space, uint64_t address)
{
   static const uint8_t endbr64[] = {0xf3, 0x0f, 0x1e, 0xfa};
   uint8_t code[12] = {0};

   address_space_read(space, address, code, sizeof(code));
   size_t at = memcmp(code, endbr64, sizeof(endbr64)) == 0 ? sizeof(endbr64) : 0;
   at += code[at] == 0xf2; /* the bnd prefix */
   return code[at] == 0xff && code[at + 1] == 0x25
             ? read_pointer(space, address + at + 6 + x86_displacement_at(code + at + 2))
             : 0;
}

enum caller {
   NO_CALLER,
   CALLER_OF_ANY, /* through a pointer, or of a function that may have jumped to ours */
   CALLER_OF_FUNCTION,
};

static enum caller
call_before(const struct address_space *space, uint64_t address, uint64_t function)
{
   uint8_t code[X86_MAX_CALL_SIZE];
   const uint8_t *end = code + sizeof(code);

   if (!address_space_has_code(space, address) ||
       address_space_read(space, address - sizeof(code), code, sizeof(code)) != sizeof(code))
      return NO_CALLER;

   uint64_t target = address + x86_displacement_at(end - 4);
   if (x86_ends_in_direct_call(end, sizeof(code)) && address_space_has_code(space, target))
      return target == function || follow_stub(space, target) == function ? CALLER_OF_FUNCTION
                                                                          : CALLER_OF_ANY;
   if (end[-6] == 0xff && end[-5] == 0x15 && read_pointer(space, target) == function)
      return CALLER_OF_FUNCTION;
   return x86_ends_in_indirect_call(end, sizeof(code)) ? CALLER_OF_ANY : NO_CALLER;
}

/* Uninitialised variables hold the return addresses of earlier calls. So an address counts only if
 * it follows a call of this very function or, failing that, is where the prologue says. */
bool
frame_pointer_recover(const struct address_space *space, const struct snapshot *snapshot,
                      uint64_t function, struct registers *registers, bool *is_guess)
{
   uint64_t expected = registers->of[REGISTER_SP] + prologue_size(space, function), value;

   for (uint64_t slot = expected; snapshot_read(snapshot, slot, &value); slot += WORD) {
      if (call_before(space, value, function) == CALLER_OF_FUNCTION) {
         registers_set(registers, REGISTER_FP, slot - WORD);
         return true;
      }
   }
   if (!snapshot_read(snapshot, expected, &value) ||
       call_before(space, value, function) == NO_CALLER)
      return false;

   registers_set(registers, REGISTER_FP, expected - WORD);
   *is_guess = true;
   return true;
}
