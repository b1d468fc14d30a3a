/* SPDX-License-Identifier: MIT */
#include "command/analysis/gate.h"

#include <fnmatch.h>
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

/* Cuts it off the name. A colon that something else follows is part of a counter's name. */
static void
take_statistic(struct gate *gate, char *name)
{
   static const char *const statistics[] = {"mean", "median", "p99", "p10"};
   char *colon = strrchr(name, ':');

   for (size_t i = 0; colon && i < ARRAY_SIZE(statistics); i++) {
      if (strcasecmp(text_trim(colon + 1), statistics[i]) == 0) {
         gate->statistic = i ? statistics[i] : NULL;
         *colon = '\0';
         return;
      }
   }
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
   take_statistic(&gate, copy);
   gate.pattern = must_allocate(strdup(text_trim(copy)));
   free(copy);
   must_succeed(array_push(&gates->list, gate));
   if (!isfinite(gate.limit) || !gate.pattern[0])
      fail("--fail-above takes COUNTER=N%%, such as draw-calls=1%%, not '%s'", text);
}

void
gates_prepare(const struct gates *gates, struct comparison *comparison)
{
   array_foreach (gate, &gates->list) {
      if (gate->statistic)
         comparison_want_percentiles(comparison, gate->pattern);
   }
}

static bool
exceeds(const struct comparison *comparison, const struct change *change, double limit)
{
   struct total base = change->exact[BASE], next = change->exact[NEW];
   long double whole = 100 * PARTS_PER_PERCENT, allowed = whole + roundl(limit * PARTS_PER_PERCENT);

   /* With several runs, a rise that their spread can explain is none. */
   if (change->is_excused ||
       change_rise(change) <= student_margin(change->difference, USUAL_CHANCE))
      return false;

   /* A share is often 0, so its limit is in points and not in percent of the base. */
   if (change_is_hitch_share(change))
      return 100 * change_rise(change) > limit;
   if (comparison->num_runs[BASE] + comparison->num_runs[NEW] > SIDE_COUNT || !base.count) {
      base = (struct total){1, change_value(change, BASE)};
      next = (struct total){1, change_value(change, NEW)};
   }
   if (base.sum <= 0)
      return change_percent(change) > limit;

   /* Each side is one division of exact integers, so a rise of just the limit rounds alike. */
   return (long double)next.sum / base.sum > (next.count * allowed) / (base.count * whole);
}

static void
judge(struct gates *gates, const struct comparison *comparison, const struct change *change,
      double limit)
{
   for (int side = 0; side < SIDE_COUNT; side++) {
      const struct run *run = comparison_first_run(comparison, side);

      if (isnan(change_value(change, side)))
         fail("cannot gate on %s: %s has no values for it%s", change->name, run->reader.path,
              run->num_frames ? "" : " after start-up");
   }

   struct gate_result result = {change, limit, exceeds(comparison, change, limit)};
   must_succeed(array_push(&gates->results, result));
   gates->has_failed |= result.has_failed;
}

static bool
covers(const struct gate *gate, const struct change *change)
{
   if (change_is_hitch_share(change))
      return !gate->statistic && fnmatch("?(frame-time:)hitch[-_]share", gate->pattern,
                                         FNM_CASEFOLD | FNM_EXTMATCH) == 0;
   if (strcmp(gate->statistic ? gate->statistic : "", change->statistic ? change->statistic : "") !=
       0)
      return false;
   return strcasecmp(gate->pattern, change->name) == 0 ||
          pattern_matches(gate->pattern, change->group, change->name);
}

void
gates_judge(struct gates *gates, const struct comparison *comparison)
{
   bool any_has_frames = false;

   foreach_run (run, comparison)
      any_has_frames |= run->findings.frames.num_frames != 0;

   array_foreach (gate, &gates->list) {
      uint32_t num_before = gates->results.count;

      foreach_run (run, comparison) {
         if (any_has_frames && !run->findings.frames.num_frames)
            fail("cannot gate on %s: %s has no frames", gate->pattern, run->reader.path);
      }
      array_foreach (change, &comparison->counters) {
         if (covers(gate, change))
            judge(gates, comparison, change, gate->limit);
      }
      if (gates->results.count == num_before)
         fail("cannot gate on %s: neither %s nor %s has such a counter", gate->pattern,
              comparison_first_run(comparison, BASE)->reader.path,
              comparison_first_run(comparison, NEW)->reader.path);
   }
}

void
gates_finish(struct gates *gates)
{
   array_foreach (gate, &gates->list)
      free(gate->pattern);
   free(gates->list.items);
   free(gates->results.items);
}
