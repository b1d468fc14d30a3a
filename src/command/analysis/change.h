/* SPDX-License-Identifier: MIT */

/* How one figure changed from the base's runs to the new ones. */
#ifndef COMMAND_ANALYSIS_CHANGE_H
#define COMMAND_ANALYSIS_CHANGE_H

#include "command/analysis/run.h"
#include "command/analysis/student.h"

enum {
   BASE,
   NEW,
   SIDE_COUNT
};

struct change {
   const char *name;
   const char *group;
   const char *unit;
   const char *statistic; /* such as "median", or NULL for a mean or a total */
   enum basis basis;
   bool repeats;    /* exactly, from run to run of a fixed scene, as counts of calls do */
   bool is_excused; /* work has only moved between phases, so no gate fails on it */

   struct difference difference;   /* a side without values has NaN as its center */
   struct total exact[SIDE_COUNT]; /* with one run a side, the sums that its centers are from */
};

enum direction {
   DIRECTION_SAME,
   DIRECTION_UNCLEAR, /* it differs, by no more than runs of one program may */
   DIRECTION_UP,
   DIRECTION_DOWN,
};

/* The chance that the intervals that we give are wrong. */
#define USUAL_CHANCE 0.05

static inline double
change_value(const struct change *change, int side)
{
   return change->difference.centers[side];
}

static inline double
change_rise(const struct change *change)
{
   return change_value(change, NEW) - change_value(change, BASE);
}

/* In percent of the base: infinite from a base of 0, and NaN if a side has no values. */
double change_percent(const struct change *change);

/* Half the width of its 95% interval. NaN without several runs on each side. */
double change_margin_percent(const struct change *change);

/* `chance` is how often runs of one program may be taken to differ. */
enum direction change_direction(const struct change *change, double chance);

bool change_is_hitch_share(const struct change *change);

#endif
