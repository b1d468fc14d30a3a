/* SPDX-License-Identifier: MIT */
#include "backends/pipeline/lists.h"

#include <pthread.h>
#include <stdatomic.h>

#include "util/array.h"
#include "util/hash.h"

/* GL promises that display lists can call one another at least this deep. */
#define MAX_NESTING 64

/* Every two query names of a list are compared, so longer lists are not examined. */
#define MAX_COVERING_COMMANDS 256

struct list {
   GLuint name;
   uint64_t num_draws;
   uint64_t last_visit;
   ARRAY(struct list_command) commands;
   UT_hash_handle hh;
};

struct list_table {
   const void *share_group;
   unsigned references;
   atomic_bool has_queries;
   uint64_t num_visits;
   struct list *lists;
   UT_hash_handle hh;
};

/* One lock serves all: it is taken only to compile a list, or once one holds a query. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct list_table *tables;

static void
lock_tables(void)
{
   pthread_mutex_lock(&lock);
}

static void
unlock_tables(void)
{
   pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void
keep_lock_usable_after_fork(void)
{
   pthread_atfork(lock_tables, unlock_tables, unlock_tables);
}

struct list_table *
list_table_acquire(const void *share_group)
{
   struct list_table *table;

   lock_tables();
   HASH_FIND_PTR(tables, &share_group, table);
   if (!table && (table = calloc(1, sizeof(*table)))) {
      table->share_group = share_group;
      HASH_ADD_PTR(tables, share_group, table);
      if (!hash_added(table)) {
         free(table);
         table = NULL;
      }
   }
   if (table)
      table->references++;
   unlock_tables();
   return table;
}

void
list_table_release(struct list_table *table)
{
   lock_tables();
   if (table && --table->references == 0) {
      HASH_DEL(tables, table);
      hash_destroy(table->lists, list_destroy);
      free(table);
   }
   unlock_tables();
}

bool
list_table_has_queries(const struct list_table *table)
{
   return table->has_queries;
}

void
list_append(struct list **list, struct list_command command)
{
   if (*list || (*list = calloc(1, sizeof(**list))))
      (void)array_push(&(*list)->commands, command);
}

void
list_destroy(struct list *list)
{
   if (list)
      free(list->commands.items);
   free(list);
}

static struct list *
find_locked(struct list_table *table, GLuint name)
{
   struct list *list;

   HASH_FIND(hh, table->lists, &name, sizeof(name), list);
   return list;
}

static void
delete_locked(struct list_table *table, struct list *list)
{
   if (list)
      HASH_DEL(table->lists, list);
   list_destroy(list);
}

static bool
is_query_command(const struct list_command *command)
{
   return command->kind == LIST_BEGIN_QUERY || command->kind == LIST_END_QUERY;
}

void
list_table_store(struct list_table *table, GLuint name, struct list **compiled, uint64_t num_draws)
{
   struct list *list = *compiled;

   *compiled = NULL;
   lock_tables();
   delete_locked(table, find_locked(table, name));
   if (list) {
      list->name = name;
      list->num_draws = num_draws;
      array_foreach (command, &list->commands) {
         if (is_query_command(command))
            table->has_queries = true;
      }
      HASH_ADD(hh, table->lists, name, sizeof(name), list);
      if (!hash_added(list))
         list_destroy(list);
   }
   unlock_tables();
}

void
list_table_delete(struct list_table *table, GLuint first, GLsizei count)
{
   lock_tables();
   if (count > (GLsizei)HASH_COUNT(table->lists)) {
      for (struct list *list = table->lists, *next; list; list = next) {
         next = list->hh.next;
         if (list->name >= first && list->name - first < (GLuint)count)
            delete_locked(table, find_locked(table, list->name));
      }
   } else {
      for (GLsizei i = 0; i < count; i++)
         delete_locked(table, find_locked(table, first + i));
   }
   unlock_tables();
}

struct visitor {
   struct list_table *table;
   void (*visit)(const struct list_command *command, void *data);
   void *data;
   bool needs_all;
};

static void
visit_list(struct visitor *visitor, struct list *list, unsigned depth)
{
   if (!list || list->last_visit == visitor->table->num_visits)
      return;

   list->last_visit = visitor->table->num_visits;
   array_foreach (command, &list->commands) {
      if (is_query_command(command))
         visitor->visit(command, visitor->data);
      else if (command->kind == LIST_CALL && depth < MAX_NESTING)
         visit_list(visitor, find_locked(visitor->table, command->name), depth + 1);
      else
         visitor->needs_all = true;
   }
}

void
list_table_visit(struct list_table *table, struct list_command call,
                 void (*visit)(const struct list_command *command, void *data), void *data)
{
   struct visitor visitor = {table, visit, data, call.kind == LIST_CALL_UNKNOWN};

   lock_tables();
   table->num_visits++;
   if (call.kind == LIST_CALL)
      visit_list(&visitor, find_locked(table, call.name), 0);
   for (struct list *list = table->lists; visitor.needs_all && list; list = list->hh.next)
      visit_list(&visitor, list, 0);
   unlock_tables();
}

static bool
is_begun_before(const struct list *list, const struct list_command *begin)
{
   for (const struct list_command *other = list->commands.items; other < begin; other++) {
      if (other->kind == LIST_BEGIN_QUERY && other->name == begin->name)
         return true;
   }
   return false;
}

static unsigned
count_covering(const struct list *list, unsigned counter, GLenum target)
{
   uint64_t draws_covered = 0;
   unsigned count = 0;

   if (!list || list->commands.count > MAX_COVERING_COMMANDS)
      return 0;

   array_foreach (command, &list->commands) {
      bool begins = command->kind == LIST_BEGIN_QUERY;

      if (!is_query_command(command) || command->counter != counter)
         continue;
      if (command->target != target || begins != (count % 2 == 0) ||
          (begins && (command->draws_before != draws_covered || is_begun_before(list, command))))
         return 0;

      count++;
      draws_covered = command->draws_before;
   }
   return count % 2 == 0 && draws_covered == list->num_draws ? count : 0;
}

unsigned
list_table_count_covering(struct list_table *table, GLuint name, unsigned counter, GLenum target)
{
   lock_tables();
   unsigned count = count_covering(find_locked(table, name), counter, target);
   unlock_tables();
   return count;
}
