/* SPDX-License-Identifier: MIT */
#include "command/analysis/gate.h"

#include <strings.h>

#include "command/support/fail.h"
#include "util/pattern.h"
#include "util/text.h"

/* A limit counts to seven decimals of a percent. */
#define PARTS_PER_PERCENT 1e7L

/* NaN unless the text is a plain decimal number and a percent sign. */
static double
parse_limit(char *text)
{
   char *number = text_trim(text), *end;

   number += *number == '+';

   double limit = strtod(number, &end);
   bool is_plain = end > number && end == number + strspn(number, "0123456789.");
   return is_plain && strcmp(text_trim(end), "%") == 0 ? limit : NAN;
}

void
gates_add(struct gates *gates, const char *text)
{
   char *copy = must_allocate(strdup(text)), *equals = strrchr(copy, '=');
   struct gate gate = {.limit = NAN};

   if (equals) {
      *equals = '\0';
      gate.limit = parse_limit(equals + 1);
   }
   gate.pattern = must_allocate(strdup(text_trim(copy)));
   free(copy);
   must_succeed(array_push(&gates->list, gate));
   if (!isfinite(gate.limit) || !gate.pattern[0])
      fail("--fail-above takes COUNTER=N%%, such as draw-calls=1%%, not '%s'", text);
}

static bool
exceeds(const struct change *change, double limit)
{
   struct total base = change->amounts[BASE].total, next = change->amounts[NEW].total;
   long double whole = 100 * PARTS_PER_PERCENT, allowed = whole + roundl(limit * PARTS_PER_PERCENT);

   if (base.sum <= 0)
      return change_percent(change) > limit;

   /* Each side is one division of exact integers, so a rise of just the limit rounds alike. */
   return (long double)next.sum / base.sum > (next.count * allowed) / (base.count * whole);
}

static void
judge(struct gates *gates, const struct comparison *comparison, const struct change *change,
      double limit)
{
   for (int i = 0; i < RUN_COUNT; i++) {
      const struct run *run = &comparison->runs[i];

      if (!change->amounts[i].total.count)
         fail("cannot gate on %s: %s has no values for it%s", change->name, run->reader.path,
              run->frame_time.count ? "" : " after start-up");
   }

   struct ruling ruling = {change, limit, exceeds(change, limit)};
   must_succeed(array_push(&gates->rulings, ruling));
   gates->has_failed |= ruling.has_failed;
}

void
gates_judge(struct gates *gates, const struct comparison *comparison)
{
   const struct run *runs = comparison->runs;

   array_foreach (gate, &gates->list) {
      uint32_t num_before = gates->rulings.count;

      for (int run = 0; run < RUN_COUNT; run++) {
         if (!run_num_frames(&runs[run]) && run_num_frames(&runs[!run]))
            fail("cannot gate on %s: %s has no frames", gate->pattern, runs[run].reader.path);
      }
      array_foreach (change, &comparison->counters) {
         if (strcasecmp(gate->pattern, change->name) == 0 ||
             pattern_matches(gate->pattern, change->group, change->name))
            judge(gates, comparison, change, gate->limit);
      }
      if (gates->rulings.count == num_before)
         fail("cannot gate on %s: neither %s nor %s has such a counter", gate->pattern,
              runs[BASE].reader.path, runs[NEW].reader.path);
   }
}

void
gates_finish(struct gates *gates)
{
   array_foreach (gate, &gates->list)
      free(gate->pattern);
   free(gates->list.items);
   free(gates->rulings.items);
}
