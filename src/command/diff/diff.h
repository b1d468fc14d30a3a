/* SPDX-License-Identifier: MIT */
#ifndef COMMAND_DIFF_DIFF_H
#define COMMAND_DIFF_DIFF_H

#include "command/analysis/gate.h"
#include "command/analysis/outcome.h"
#include "command/output/quantity.h"
#include "command/output/sentence.h"
#include "command/support/json.h"

struct diff {
   struct comparison comparison;
   struct outcome outcome;
   struct gates gates;
   ARRAY(const char *) notices; /* why the runs may not be comparable */
   bool shows_all;              /* rows that are the same too */
};

static inline bool
diff_has_failed(const struct diff *diff)
{
   return diff->gates.has_failed || diff->outcome.crashed;
}

void diff_print_text(const struct diff *diff);
void diff_print_markdown(const struct diff *diff);
json_t *diff_json(const struct diff *diff);

#endif
