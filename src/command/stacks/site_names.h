/* SPDX-License-Identifier: MIT */

/* Writes the names of a recording's sites, which are the addresses that its stacks pass through. */
#ifndef COMMAND_STACKS_SITE_NAMES_H
#define COMMAND_STACKS_SITE_NAMES_H

#include <time.h>

#include "command/recording/writer.h"
#include "command/stacks/module.h"

/* The caller keeps the first two, and starts the rest as zeroes. */
struct site_namer {
   struct timespec launched;
   ARRAY(struct module *) modules; /* as the stack writer's */

   int64_t num_named; /* ids count up from 1 */
   uint64_t rests_until;
};

/* Gives new sites their functions alone, for somebody who watches while the program runs. */
void site_namer_keep_up(struct site_namer *namer, struct writer *writer);

/* Replaces those with functions, files and lines. It can take a second. */
void site_namer_name_all(struct site_namer *namer, struct writer *writer);

#endif
