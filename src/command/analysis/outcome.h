/* SPDX-License-Identifier: MIT */

/* What got worse or better in a comparison, and where. */
#ifndef COMMAND_ANALYSIS_OUTCOME_H
#define COMMAND_ANALYSIS_OUTCOME_H

#include "command/analysis/comparison.h"

/* The item of a section that explains most of a change. */
struct source_of_change {
   const struct section *section;
   const struct item *item;
   const struct item *replaced; /* the one that did its draws in the base, or NULL */
   double rise;
};

struct finding {
   const struct change *change;
   enum direction direction; /* up is worse */
   unsigned num_sources;
   struct source_of_change sources[SECTION_FIRST_SPANS];
};

struct outcome {
   enum direction direction;
   const struct run *crashed;      /* a new run that did although no base run did, or NULL */
   ARRAY(struct finding) findings; /* the worse ones first; for the caller to free */
};

void outcome_init(struct outcome *outcome, const struct comparison *comparison);

/* "worse", "better", "same" or "unclear". */
const char *direction_name(enum direction direction);

#endif
