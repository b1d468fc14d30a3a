/* SPDX-License-Identifier: MIT */

/* What display lists do to queries. The driver runs a list where we cannot see, so we remember its
 * query commands, and keep our hidden queries out of their way. */
#ifndef PIPELINE_LISTS_H
#define PIPELINE_LISTS_H

#include "backends/pipeline/gl.h"

struct list_command {
   enum {
      LIST_BEGIN_QUERY,
      LIST_END_QUERY,
      LIST_CALL,
      LIST_CALL_UNKNOWN, /* glCallLists, whose base is only known when it runs */
   } kind;
   unsigned counter;
   GLenum target;
   GLuint name;           /* the driver's for a query, or a list's */
   uint64_t draws_before; /* in this list */
};

struct list;
struct list_table;

/* The lists of one share group. NULL without memory. */
struct list_table *list_table_acquire(const void *share_group);
void list_table_release(struct list_table *table);

/* Whether any list has ever had a query command. It takes no lock. */
bool list_table_has_queries(const struct list_table *table);

/* These build a list as it is compiled. `*list` is NULL while it is empty. */
void list_append(struct list **list, struct list_command command);
void list_table_store(struct list_table *table, GLuint name, struct list **list,
                      uint64_t num_draws);
void list_destroy(struct list *list);

void list_table_delete(struct list_table *table, GLuint first, GLsizei count);

/* Gives the query commands that a LIST_CALL or a LIST_CALL_UNKNOWN may run. */
void list_table_visit(struct list_table *table, struct list_command call,
                      void (*visit)(const struct list_command *command, void *data), void *data);

/* If all the list's draws lie inside its own queries of `target`, each with a name of its own, then
 * their results add up to its work. Returns the number of their commands then, and otherwise 0. */
unsigned list_table_count_covering(struct list_table *table, GLuint name, unsigned counter,
                                   GLenum target);

#endif
