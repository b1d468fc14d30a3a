/* SPDX-License-Identifier: MIT */
#include "command/analysis/frame_stacks.h"

#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"

struct gathering {
   struct frame_stacks *stacks;
   const struct code *code;
};

/* Stripped code has an address where other code has a line, and recursion that nothing names. */
static unsigned
skip_innermost_function(const struct chain *chain)
{
   unsigned count = 1;

   while (count < chain->length && !chain->at[0]->function->name &&
          chain->at[count]->function == chain->at[0]->function)
      count++;
   return count;
}

static bool
are_alike(const struct chain *a, const struct chain *b)
{
   unsigned i = skip_innermost_function(a), j = skip_innermost_function(b);

   if (a->at[0]->function != b->at[0]->function || a->length - i != b->length - j)
      return false;

   for (; i < a->length; i++, j++) {
      if (a->at[i]->function != b->at[j]->function ||
          location_key(a->at[i]) != location_key(b->at[j]))
         return false;
   }
   return true;
}

static void
add_sample(void *data, const struct sampled_stack *sample)
{
   const struct gathering *gathering = data;
   struct frame_stacks *stacks = gathering->stacks;
   struct chain chain, known;

   code_expand(gathering->code, sample->stack, &chain);
   if (!chain.length)
      return;

   if (!stacks->totals.count)
      stacks->first_time = (double)sample->time;
   if (sample->activity != ACTIVITY_FAULTING)
      stacks->sampled_time += sample->weight;

   array_foreach (total, &stacks->totals) {
      if (total->activity != sample->activity || strcmp(total->target, sample->target) != 0)
         continue;

      code_expand(gathering->code, total->stack, &known);
      if (are_alike(&chain, &known)) {
         total->weight += sample->weight;
         return;
      }
   }
   must_succeed(
      array_push(&stacks->totals,
                 (struct stack_total){sample->stack, sample->activity,
                                      must_allocate(strdup(sample->target)), sample->weight}));
}

static int
heaviest_first(const void *left, const void *right)
{
   const struct stack_total *a = left, *b = right;
   int order = COMPARE(a->activity == ACTIVITY_FAULTING, b->activity == ACTIVITY_FAULTING);

   return order ? order : COMPARE(b->weight, a->weight);
}

void
frame_stacks_init(struct frame_stacks *stacks, const struct reader *reader, const struct code *code,
                  struct stretch frame)
{
   *stacks = (struct frame_stacks){0};
   samples_visit_late(reader, frame, add_sample, &(struct gathering){stacks, code});
   if (stacks->totals.count)
      qsort(stacks->totals.items, stacks->totals.count, sizeof(struct stack_total), heaviest_first);
}

void
frame_stacks_finish(struct frame_stacks *stacks)
{
   array_foreach (total, &stacks->totals)
      free(total->target);
   free(stacks->totals.items);
}
