/* SPDX-License-Identifier: MIT */

/* Finds where a slow frame's samples show more time than healthy frames spend there. The samples
 * may begin after the trouble has ended, and the frame's ordinary work must not get the blame. */
#ifndef COMMAND_ANALYSIS_CALL_TREE_H
#define COMMAND_ANALYSIS_CALL_TREE_H

#include "command/analysis/code.h"

/* All zeroes is an empty one. */
struct call_tree {
   struct call_node *nodes;
   ARRAY(struct call_node *) seen; /* those that the slow frame's samples pass through */
   uint32_t num_usual;
};

void call_tree_finish(struct call_tree *tree);

/* Adds a steady sample of a healthy frame. */
void call_tree_add_usual(struct call_tree *tree, const struct chain *chain);

/* Adds a sample of the slow frame. `tag` comes back if the sample is at the place that is found. */
void call_tree_add_slow(struct call_tree *tree, const struct chain *chain, double weight,
                        int64_t tag);

struct excess {
   double weight; /* at least this much more than usual */
   int64_t tag;
};

/* Sets `chain` to the calls that lead to the excess, and forgets the slow frame. `usual_weight` is
 * what all of a healthy frame would weigh. */
struct excess call_tree_find_excess(struct call_tree *tree, double usual_weight,
                                    struct chain *chain);

#endif
