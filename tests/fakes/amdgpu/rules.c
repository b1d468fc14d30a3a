/* SPDX-License-Identifier: MIT */

#include "rules.h"

#include <stdlib.h>
#include <string.h>

#include "util.h"

static void
remove_first(struct rule **list)
{
   struct rule *rule = *list;

   *list = rule->next;
   free(rule->text);
   free(rule);
}

static bool
changes_nothing(const struct rule *rule)
{
   return !rule->text && rule->step_count == 1 && rule->steps[0].kind == STEP_DEFAULT &&
          rule->steps[0].sleep_ms == 0;
}

void
rules_set(struct rule **list, const struct rule *rule)
{
   while (*list && !target_equal((*list)->target, rule->target))
      list = &(*list)->next;
   if (*list)
      remove_first(list);
   if (changes_nothing(rule))
      return;

   struct rule *copy = malloc(sizeof(*copy));
   char *text = rule->text ? strdup(rule->text) : NULL;

   /* Carrying on would run the test against something other than what it asked for. */
   if (!copy || (rule->text && !text))
      abort();

   *copy = *rule;
   copy->text = text;
   copy->start_ns = monotonic_ns();
   copy->next = *list;
   *list = copy;
}

void
rules_clear(struct rule **list)
{
   while (*list)
      remove_first(list);
}

struct rule *
rules_find(struct rule *list, struct target target)
{
   while (list && !target_equal(list->target, target))
      list = list->next;
   return list;
}

const struct step *
rule_advance(struct rule *rule, uint64_t *value)
{
   const struct step *step = &rule->steps[rule->position];

   if (++rule->repeats_done >= step->repeats) {
      rule->repeats_done = 0;
      if (rule->position + 1 < rule->step_count)
         rule->position++;
      else if (!rule->holds_last_step)
         rule->position = 0;
   }

   switch (step->kind) {
   case STEP_ERROR:
      return step;
   case STEP_DEFAULT:
      break;
   case STEP_VALUE:
      *value = step->number;
      break;
   case STEP_INCREMENT:
      *value = rule->last_value + step->number;
      break;
   case STEP_RATE:
      *value = scale_by_time(step->number, monotonic_ns() - rule->start_ns);
      break;
   }
   rule->last_value = *value;
   return step;
}
