/* SPDX-License-Identifier: MIT */
#include "inject/capture/callers.h"

#include <dlfcn.h>
#include <unwind.h>

#include "util/x86.h"

/* libgcc's struct dwarf_eh_bases, which no installed header has. */
struct bases {
   void *text, *data, *function;
};

#ifdef __arm__
/* Its unwinder has tables of another kind, and stops by itself where they end. */
static bool
has_rules_for(void *address, struct bases *bases)
{
   return true;
}
#else
/* We link our own copy of libgcc's unwinder, and the linker sends its search for the rules of a
 * function's frame through us. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
const void *__real__Unwind_Find_FDE(void *address, struct bases *bases);
const void *__wrap__Unwind_Find_FDE(void *address, struct bases *bases);

/* Without rules, libgcc reads the code at the address, which may not be mapped. So it gets those of
 * another function, and add_caller() stops it before it applies them. */
__attribute__((used)) const void *
__wrap__Unwind_Find_FDE(void *address, struct bases *bases)
{
   const void *rules = __real__Unwind_Find_FDE(address, bases);

   return rules ? rules : __real__Unwind_Find_FDE((void *)callers_find, bases);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static bool
has_rules_for(void *address, struct bases *bases)
{
   return __real__Unwind_Find_FDE(address, bases);
}
#endif

struct search {
   void **addresses;
   unsigned count, max_count;
};

/* For an address that only happens to be in a function, its rules would lead off the stack. */
static bool
follows_call(const uint8_t *address, const uint8_t *function)
{
#if defined(__x86_64__) || defined(__i386__)
   struct dl_find_object object;

   return x86_ends_in_indirect_call(address, address - function) ||
          (x86_ends_in_direct_call(address, address - function) &&
           _dl_find_object((void *)(address + x86_displacement_at(address - 4)), &object) == 0);
#else
   return true;
#endif
}

static _Unwind_Reason_Code
add_caller(struct _Unwind_Context *context, void *data)
{
   struct search *search = data;
   uint8_t *address = (uint8_t *)_Unwind_GetIP(context);
   struct bases bases = {0};

   if (!address)
      return _URC_END_OF_STACK;

   bool has_rules = has_rules_for(address - 1, &bases);
   if (has_rules && !follows_call(address, bases.function))
      return _URC_END_OF_STACK;

   search->addresses[search->count++] = address;
   return has_rules && search->count < search->max_count ? _URC_NO_REASON : _URC_END_OF_STACK;
}

unsigned
callers_find(void **addresses, unsigned max_count)
{
   struct search search = {addresses, 0, max_count};

   _Unwind_Backtrace(add_caller, &search);
   return search.count;
}
