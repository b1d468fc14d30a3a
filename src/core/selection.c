/* SPDX-License-Identifier: MIT */
#include "core/selection.h"

#include <stdlib.h>
#include <string.h>

#define WORD_BITS 64u

static uint64_t
order_of(struct counter_id id)
{
   return (uint64_t)id.group << 32 | id.counter;
}

/* Returns the word that holds `id`, or NULL. */
static struct selection_word *
find_word(struct selection *selection, struct counter_id id, bool create)
{
   struct counter_id first = {id.group, id.counter / WORD_BITS * WORD_BITS};
   uint32_t low = 0, high = selection->words.count;

   while (low < high) {
      uint32_t middle = low + (high - low) / 2;
      struct selection_word *word = &selection->words.items[middle];

      if (order_of(word->first) == order_of(first))
         return word;
      if (order_of(word->first) < order_of(first))
         low = middle + 1;
      else
         high = middle;
   }

   if (!create || !array_reserve(&selection->words, 1))
      return NULL;

   struct selection_word *word = &selection->words.items[low];
   if (low < selection->words.count)
      memmove(word + 1, word, (selection->words.count - low) * sizeof(*word));
   selection->words.count++;
   *word = (struct selection_word){.first = first};
   return word;
}

bool
selection_change(struct selection *selection, bool enable, uint32_t group, const uint32_t *counters,
                 uint32_t count)
{
   /* Empty words mean nothing, so failing halfway through adding them changes nothing. */
   for (uint32_t i = 0; enable && i < count; i++) {
      if (!find_word(selection, (struct counter_id){group, counters[i]}, true))
         return false;
   }

   for (uint32_t i = 0; i < count; i++) {
      struct selection_word *word =
         find_word(selection, (struct counter_id){group, counters[i]}, false);
      uint64_t bit = UINT64_C(1) << counters[i] % WORD_BITS;

      if (word)
         word->bits = enable ? word->bits | bit : word->bits & ~bit;
   }
   return true;
}

bool
selection_copy(struct selection *copy, const struct selection *selection)
{
   *copy = (struct selection){0};
   if (!array_reserve(&copy->words, selection->words.count))
      return false;
   for (; copy->words.count < selection->words.count; copy->words.count++)
      copy->words.items[copy->words.count] = selection->words.items[copy->words.count];
   return true;
}

void
selection_finish(struct selection *selection)
{
   free(selection->words.items);
}

bool
selection_has(struct selection *selection, struct counter_id id)
{
   const struct selection_word *word = find_word(selection, id, false);

   return word && word->bits >> id.counter % WORD_BITS & 1;
}

uint32_t
selection_count(const struct selection *selection)
{
   uint32_t count = 0;

   array_foreach (word, &selection->words)
      count += __builtin_popcountll(word->bits);
   return count;
}

bool
selection_next(const struct selection *selection, struct selection_cursor *cursor,
               struct counter_id *id)
{
   for (; cursor->word < selection->words.count; cursor->word++, cursor->bit = 0) {
      const struct selection_word *word = &selection->words.items[cursor->word];
      uint64_t rest = cursor->bit < WORD_BITS ? word->bits >> cursor->bit : 0;

      if (rest) {
         cursor->bit += __builtin_ctzll(rest);
         *id = (struct counter_id){word->first.group, word->first.counter + cursor->bit++};
         return true;
      }
   }
   return false;
}
