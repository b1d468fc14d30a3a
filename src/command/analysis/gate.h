/* SPDX-License-Identifier: MIT */

/* Limits on how far a counter may rise: COUNTER[:STATISTIC]=N%. */
#ifndef COMMAND_ANALYSIS_GATE_H
#define COMMAND_ANALYSIS_GATE_H

#include "command/analysis/comparison.h"

struct gate {
   char *pattern;
   const char *statistic; /* after a colon, or NULL for the mean */
   double limit;          /* in percent */
};

/* What one gate makes of one of the counters that it names. */
struct gate_result {
   const struct change *change;
   double limit;
   bool has_failed;
};

struct gates {
   ARRAY(struct gate) list;
   ARRAY(struct gate_result) results;
   bool has_failed;
};

/* Fails if `text` is not a gate. */
void gates_add(struct gates *gates, const char *text);

/* Call it before the comparison is read. */
void gates_prepare(const struct gates *gates, struct comparison *comparison);

/* Makes the results. Fails if a gate has nothing to judge, since it must not pass. */
void gates_judge(struct gates *gates, const struct comparison *comparison);

void gates_finish(struct gates *gates);

#endif
