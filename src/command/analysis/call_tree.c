/* SPDX-License-Identifier: MIT */
#include "command/analysis/call_tree.h"

#include "command/support/fail.h"
#include "util/hash.h"

/* Healthy frames vary, so only what is above this many times the usual counts. */
#define USUAL_MARGIN 1.5

/* The chain goes on into a function that has this share of the excess. */
#define MIN_SHARE 0.35

/* Functions and their lines take turns on the way down, but a line has no children: a function's
 * callees hang from the function, so that a loop over several lines stays together. */
struct node_key {
   struct call_node *parent;
   const struct function *function; /* NULL for a line of the parent */
   uint64_t line;                   /* in the parent */
};

struct call_node {
   struct node_key key;
   uint32_t num_usual;

   /* Of the slow frame. */
   double weight;
   int64_t tag;
   double lead; /* of the tag over all others */
   const struct location *line;
   struct call_node *best_child, *best_line;

   UT_hash_handle hh;
};

static struct call_node *
find_node(struct call_tree *tree, struct call_node *parent, const struct function *function,
          const struct location *line)
{
   struct node_key key;
   struct call_node *node;

   memset(&key, 0, sizeof(key));
   key.parent = parent;
   key.function = function;
   key.line = line ? location_key(line) : 0;
   HASH_FIND(hh, tree->nodes, &key, sizeof(key), node);
   if (!node) {
      node = must_allocate(calloc(1, sizeof(*node)));
      node->key = key;
      node->line = line;
      HASH_ADD(hh, tree->nodes, key, sizeof(key), node);
      must_succeed(hash_added(node));
   }
   return node;
}

void
call_tree_add_usual(struct call_tree *tree, const struct chain *chain)
{
   struct call_node *node = NULL;

   tree->num_usual++;
   for (unsigned i = chain->length; i--;) {
      node = find_node(tree, node, chain->at[i]->function, node ? chain->at[i + 1] : NULL);
      node->num_usual++;
      find_node(tree, node, NULL, chain->at[i])->num_usual++;
   }
}

static void
add_weight(struct call_tree *tree, struct call_node *node, double weight, int64_t tag)
{
   if (node->weight == 0)
      must_succeed(array_push(&tree->seen, node));

   /* This keeps the tag that has most of the weight, if there is one. */
   node->weight += weight;
   if (node->lead <= weight && node->tag != tag) {
      node->tag = tag;
      node->lead = weight - node->lead;
   } else {
      node->lead += node->tag == tag ? weight : -weight;
   }
}

void
call_tree_add_slow(struct call_tree *tree, const struct chain *chain, double weight, int64_t tag)
{
   struct call_node *node = NULL;

   for (unsigned i = chain->length; weight > 0 && i--;) {
      node = find_node(tree, node, chain->at[i]->function, node ? chain->at[i + 1] : NULL);
      add_weight(tree, node, weight, tag);
      add_weight(tree, find_node(tree, node, NULL, chain->at[i]), weight, tag);
   }
}

/* With few steady samples, a function that none of them met may still be a usual one. Counting one
 * more than there were allows for that. */
static double
excess_of(const struct call_tree *tree, const struct call_node *node, double usual_weight)
{
   double share = (node->num_usual + 1.0) / (tree->num_usual + 1.0);

   return node->weight - USUAL_MARGIN * share * usual_weight;
}

static void
keep_better(const struct call_tree *tree, struct call_node **best, struct call_node *node,
            double usual_weight)
{
   if (!*best || excess_of(tree, node, usual_weight) > excess_of(tree, *best, usual_weight))
      *best = node;
}

static void
trace_back(const struct call_node *node, struct chain *chain)
{
   chain->at[chain->length++] = node->best_line->line;
   for (; node->key.parent; node = node->key.parent)
      chain->at[chain->length++] = node->line;
   chain->num_certain = chain->length;
}

struct excess
call_tree_find_excess(struct call_tree *tree, double usual_weight, struct chain *chain)
{
   struct call_node *best = NULL;
   struct excess excess = {0};

   array_foreach (entry, &tree->seen) {
      struct call_node *node = *entry, *parent = node->key.parent;

      if (node->key.function)
         keep_better(tree, &best, node, usual_weight);
      if (parent)
         keep_better(tree, node->key.function ? &parent->best_child : &parent->best_line, node,
                     usual_weight);
   }

   chain->length = chain->num_certain = 0;
   if (best) {
      excess.weight = excess_of(tree, best, usual_weight);
      while (best->best_child &&
             excess_of(tree, best->best_child, usual_weight) >= MIN_SHARE * excess.weight)
         best = best->best_child;
      excess.tag = best->best_line->tag;
      trace_back(best, chain);
   }

   array_foreach (entry, &tree->seen) {
      (*entry)->weight = (*entry)->lead = 0;
      (*entry)->best_child = (*entry)->best_line = NULL;
   }
   tree->seen.count = 0;
   return excess;
}

void
call_tree_finish(struct call_tree *tree)
{
   hash_destroy(tree->nodes, free);
   free(tree->seen.items);
}
