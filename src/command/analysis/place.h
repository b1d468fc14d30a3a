/* SPDX-License-Identifier: MIT */

/* Traces a stutter to the code, and the GL object, that it was spent on. */
#ifndef COMMAND_ANALYSIS_PLACE_H
#define COMMAND_ANALYSIS_PLACE_H

#include "command/analysis/profile.h"
#include "command/analysis/stutters.h"

/* All zeroes where the evidence points nowhere. */
struct place {
   const struct location **stack; /* innermost first, and without what is inside a GL call */
   unsigned depth;
   unsigned num_certain;
   unsigned own; /* the index of the line to change */

   enum activity activity;
   char *target; /* that the thread slept on, or NULL */
   bool is_in_gl;

   char *call;              /* the slow GL function, or NULL */
   struct gl_object object; /* that call's; its `kind` is NULL if there is none */
   bool is_shader_work;
   bool is_recompile; /* the driver built programs anew, in draws that are not their first */
};

struct place_search {
   const struct reader *reader;
   const struct code *code;
   struct profile *profile;
   bool draws_rasterize; /* on the calling thread */
};

void place_init(struct place *place, const struct place_search *search,
                const struct stutter *stutter, struct stretch stretch);
void place_finish(struct place *place);

/* Orders places so that those which call for the same change are equal. */
int place_compare(const struct place *a, const struct place *b);

#endif
