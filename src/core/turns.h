/* SPDX-License-Identifier: MIT */

/* Divides a selection that cannot be counted at once into turns that can. */
#ifndef CORE_TURNS_H
#define CORE_TURNS_H

#include "core/selection.h"

struct turn {
   struct selection chosen;
   struct selection needed; /* with the inputs of its formulas */
};

struct turns {
   ARRAY(struct turn) list;
};

/* Every counter gets one turn, and then each other turn that has room for it. So a selection that
 * fits has a single turn, and a counter that competes with none is in all. False without memory. */
bool turns_init(struct turns *turns, struct catalog *catalog, const struct selection *selection);
void turns_finish(struct turns *turns);

/* Which of `count` turns has this step. Each round of `count` steps has every turn once. */
uint32_t turn_at(uint64_t step, uint32_t count);

#endif
