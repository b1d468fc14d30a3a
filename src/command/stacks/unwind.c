/* SPDX-License-Identifier: MIT */

/* libdw reads the rules, and this file applies them. libdw's own walk cannot go on from a sleeping
 * thread's unknown frame pointer, and makes callers up where there are no rules. */
#include "command/stacks/unwind.h"

#include <dwarf.h>
#include <stdlib.h>

#include "command/stacks/frame_pointer.h"
#include "util/macros.h"

struct step {
   const struct snapshot *snapshot;
   struct registers registers;
   uint64_t frame_address; /* DWARF's CFA: the caller's stack pointer */
   bool ran_out_of_stack;
};

static bool
read_stack(struct step *step, uint64_t address, uint64_t *value)
{
   bool was_read = snapshot_read(step->snapshot, address, value);

   step->ran_out_of_stack |= !was_read && address > step->registers.of[REGISTER_SP];
   return was_read;
}

static bool
find_operand(const struct step *step, const Dwarf_Op *op, uint64_t *value)
{
   uint64_t number = op->number, offset = op->number2;

   if (op->atom == DW_OP_call_frame_cfa) {
      *value = step->frame_address;
      return true;
   }
   if (op->atom >= DW_OP_lit0 && op->atom <= DW_OP_lit31) {
      *value = op->atom - DW_OP_lit0;
      return true;
   }
   if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31) {
      number = op->atom - DW_OP_breg0;
      offset = op->number;
   } else if (op->atom != DW_OP_bregx) {
      return false;
   }
   if (!registers_have(&step->registers, number))
      return false;
   *value = step->registers.of[number] + offset;
   return true;
}

/* Knows the operations of plain frames, realigned ones, signal frames and the PLT. */
static bool
evaluate(struct step *step, const Dwarf_Op *ops, size_t num_ops, uint64_t *result)
{
   uint64_t stack[8];
   size_t depth = 0;

   for (const Dwarf_Op *op = ops; op < ops + num_ops; op++) {
      if (depth < ARRAY_SIZE(stack) && find_operand(step, op, &stack[depth])) {
         depth++;
      } else if (depth >= 1 && op->atom == DW_OP_plus_uconst) {
         stack[depth - 1] += op->number;
      } else if (depth >= 1 && op->atom == DW_OP_deref) {
         if (!read_stack(step, stack[depth - 1], &stack[depth - 1]))
            return false;
      } else if (depth >= 2) {
         uint64_t right = stack[--depth], *left = &stack[depth - 1];

         if (op->atom == DW_OP_plus)
            *left += right;
         else if (op->atom == DW_OP_and)
            *left &= right;
         else if (op->atom == DW_OP_ge)
            *left = *left >= right;
         else if (op->atom == DW_OP_shl && right < 64)
            *left <<= right;
         else
            return false;
      } else {
         return false;
      }
   }
   if (depth)
      *result = stack[depth - 1];
   return depth;
}

static void
restore(struct step *step, Dwarf_Frame *frame, unsigned number, struct registers *caller)
{
   Dwarf_Op room[3], *ops;
   size_t num_ops;
   uint64_t address, value;

   if (dwarf_frame_register(frame, number, room, &ops, &num_ops) != 0)
      return;

   /* With no rule, a function has left a register as it was. A return address with none marks the
    * outermost function. */
   if (!num_ops && number != REGISTER_PC && registers_have(&step->registers, number))
      registers_set(caller, number, step->registers.of[number]);
   else if (evaluate(step, ops, num_ops, &address) && read_stack(step, address, &value))
      registers_set(caller, number, value);
}

static bool
needs_frame_pointer(const struct step *step, const Dwarf_Op *ops, size_t num_ops)
{
   return !registers_have(&step->registers, REGISTER_FP) && num_ops == 1 &&
          ops->atom == DW_OP_bregx && ops->number == REGISTER_FP;
}

/* Replaces the registers with the caller's. */
static bool
step_out(struct step *step, Dwarf_Frame *frame, const Dwarf_Op *ops, size_t num_ops)
{
   struct registers caller = {0};

   if (!evaluate(step, ops, num_ops, &step->frame_address))
      return false;

   registers_set(&caller, REGISTER_SP, step->frame_address);
   restore(step, frame, REGISTER_BX, &caller);
   restore(step, frame, REGISTER_FP, &caller);
   restore(step, frame, REGISTER_PC, &caller);

   bool has_risen = step->frame_address > step->registers.of[REGISTER_SP];
   step->registers = caller;
   return has_risen && caller.of[REGISTER_PC];
}

void
unwind(struct address_space *space, const struct snapshot *snapshot, struct call_chain *chain)
{
   struct step step = {snapshot, snapshot->registers};
   bool was_interrupted = true, is_guess = false, goes_on = true;

   for (chain->depth = 0; goes_on && chain->depth < MAX_STACK_DEPTH;) {
      /* A return address can be the first of another line, or of another function. */
      uint64_t pc = step.registers.of[REGISTER_PC] - !was_interrupted;
      const struct mapping *mapping = address_space_find(space, pc, snapshot->time);
      if (!mapping)
         break;

      struct module *module = mapping->module;
      uint64_t address = module ? pc - mapping->bias : 0;
      chain->calls[chain->depth++] = (struct call){module, address, is_guess};

      Dwarf_Frame *frame = module ? module_find_frame(module, address) : NULL;
      Dwarf_Op *ops;
      size_t num_ops;

      goes_on = frame && dwarf_frame_cfa(frame, &ops, &num_ops) == 0 &&
                dwarf_frame_info(frame, NULL, NULL, &was_interrupted) == REGISTER_PC;
      if (goes_on && needs_frame_pointer(&step, ops, num_ops)) {
         uint64_t function = module_find_function(module, address) + mapping->bias;

         goes_on = frame_pointer_recover(space, snapshot, function, &step.registers, &is_guess);
         step.ran_out_of_stack |= !goes_on;
      }
      goes_on = goes_on && step_out(&step, frame, ops, num_ops);
      free(frame);
   }
   chain->needs_more_stack = step.ran_out_of_stack;
}
