/* SPDX-License-Identifier: MIT */
#include "command/analysis/change.h"

#include <string.h>

#include "util/clock.h"

/* Smaller changes of a figure that varies are not worth a word, even if they are real. */
#define MIN_PERCENT 3
#define MIN_HITCH_SHARE 0.005

/* One run a side tells nothing of the spread. A shared machine can slow a whole run by half, and a
 * few late frames decide a tail. */
#define SURE_RATIO 1.5
#define SURE_TAIL_RATIO 3
#define SURE_TAIL_NS (20.0 * NS_PER_MS)
#define SURE_HITCH_SHARE 0.1

double
change_percent(const struct change *change)
{
   return change_rise(change) == 0 ? 0
                                   : 100 * change_rise(change) / fabs(change_value(change, BASE));
}

double
change_margin_percent(const struct change *change)
{
   double percent =
      100 * student_margin(change->difference, USUAL_CHANCE) / fabs(change_value(change, BASE));

   return isfinite(percent) ? percent : NAN;
}

bool
change_is_hitch_share(const struct change *change)
{
   return strcmp(change->name, "hitch_share") == 0 && !change->group[0];
}

static bool
is_clear_from_one_run(const struct change *change)
{
   double low = fmin(change_value(change, BASE), change_value(change, NEW));
   double high = fmax(change_value(change, BASE), change_value(change, NEW));

   if (change_is_hitch_share(change))
      return high - low >= SURE_HITCH_SHARE;
   if (change->statistic && strcmp(change->statistic, "p99") == 0)
      return high >= SURE_TAIL_RATIO * low && high - low >= SURE_TAIL_NS;
   return change->repeats || high >= SURE_RATIO * low;
}

enum direction
change_direction(const struct change *change, double chance)
{
   double rise = change_rise(change);
   bool is_small = change_is_hitch_share(change)
                      ? fabs(rise) < MIN_HITCH_SHARE
                      : !change->repeats && fabs(change_percent(change)) < MIN_PERCENT;

   if (rise == 0 || is_small ||
       (isnan(change_value(change, BASE)) && isnan(change_value(change, NEW))))
      return DIRECTION_SAME;

   bool is_clear = isnan(change->difference.error)
                      ? is_clear_from_one_run(change)
                      : fabs(rise) > student_margin(change->difference, chance);
   if (!is_clear || isnan(rise) || change->is_excused)
      return DIRECTION_UNCLEAR;
   return rise > 0 ? DIRECTION_UP : DIRECTION_DOWN;
}
