/* SPDX-License-Identifier: MIT */
#ifndef COMMAND_DIFF_DIFF_H
#define COMMAND_DIFF_DIFF_H

#include "command/analysis/gate.h"
#include "command/support/json.h"

struct diff {
   struct comparison comparison;
   struct gates gates;
   ARRAY(const char *) notices; /* why the runs may not be comparable */
};

void diff_print_text(const struct diff *diff);
json_t *diff_json(const struct diff *diff);

#endif
