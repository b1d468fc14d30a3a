/* SPDX-License-Identifier: MIT */
#include "backends/pipeline/lists.h"

#include <pthread.h>
#include <stdatomic.h>

#include "util/array.h"
#include "util/hash.h"

/* The least that GL promises to run. */
#define MAX_NESTING 64

/* Names are compared in pairs. */
#define MAX_COVERING_COMMANDS 256

struct list {
   GLuint name;
   uint64_t num_draws;
   uint64_t last_visit;
   ARRAY(struct list_command) commands;
   UT_hash_handle hh;
};

struct list_library {
   const void *share_group;
   unsigned references;
   atomic_bool has_queries;
   uint64_t num_visits;
   struct list *lists;
   UT_hash_handle hh;
};

/* One lock serves all: it is taken only to compile a list, or once one holds a query. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct list_library *libraries;

static void
lock_libraries(void)
{
   pthread_mutex_lock(&lock);
}

static void
unlock_libraries(void)
{
   pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void
keep_lock_usable_after_fork(void)
{
   pthread_atfork(lock_libraries, unlock_libraries, unlock_libraries);
}

struct list_library *
list_library_acquire(const void *share_group)
{
   struct list_library *library;

   lock_libraries();
   HASH_FIND_PTR(libraries, &share_group, library);
   if (!library && (library = calloc(1, sizeof(*library)))) {
      library->share_group = share_group;
      HASH_ADD_PTR(libraries, share_group, library);
      if (!hash_added(library)) {
         free(library);
         library = NULL;
      }
   }
   if (library)
      library->references++;
   unlock_libraries();
   return library;
}

void
list_library_release(struct list_library *library)
{
   lock_libraries();
   if (library && --library->references == 0) {
      HASH_DEL(libraries, library);
      hash_destroy(library->lists, list_destroy);
      free(library);
   }
   unlock_libraries();
}

bool
list_library_has_queries(const struct list_library *library)
{
   return library->has_queries;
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
find_locked(struct list_library *library, GLuint name)
{
   struct list *list;

   HASH_FIND(hh, library->lists, &name, sizeof(name), list);
   return list;
}

static void
delete_locked(struct list_library *library, struct list *list)
{
   if (list)
      HASH_DEL(library->lists, list);
   list_destroy(list);
}

static bool
is_query_command(const struct list_command *command)
{
   return command->kind == LIST_BEGIN_QUERY || command->kind == LIST_END_QUERY;
}

void
list_library_store(struct list_library *library, GLuint name, struct list **compiled,
                   uint64_t num_draws)
{
   struct list *list = *compiled;

   *compiled = NULL;
   lock_libraries();
   delete_locked(library, find_locked(library, name));
   if (list) {
      list->name = name;
      list->num_draws = num_draws;
      array_foreach (command, &list->commands) {
         if (is_query_command(command))
            library->has_queries = true;
      }
      HASH_ADD(hh, library->lists, name, sizeof(name), list);
      if (!hash_added(list))
         list_destroy(list);
   }
   unlock_libraries();
}

void
list_library_delete(struct list_library *library, GLuint first, GLsizei count)
{
   lock_libraries();
   if (count > (GLsizei)HASH_COUNT(library->lists)) {
      for (struct list *list = library->lists, *next; list; list = next) {
         next = list->hh.next;
         if (list->name >= first && list->name - first < (GLuint)count)
            delete_locked(library, find_locked(library, list->name));
      }
   } else {
      for (GLsizei i = 0; i < count; i++)
         delete_locked(library, find_locked(library, first + i));
   }
   unlock_libraries();
}

struct visitor {
   struct list_library *library;
   void (*visit)(const struct list_command *command, void *data);
   void *data;
   bool needs_all;
};

static void
visit_list(struct visitor *visitor, struct list *list, unsigned depth)
{
   if (!list || list->last_visit == visitor->library->num_visits)
      return;

   list->last_visit = visitor->library->num_visits;
   array_foreach (command, &list->commands) {
      if (is_query_command(command))
         visitor->visit(command, visitor->data);
      else if (command->kind == LIST_CALL && depth < MAX_NESTING)
         visit_list(visitor, find_locked(visitor->library, command->name), depth + 1);
      else
         visitor->needs_all = true;
   }
}

void
list_library_visit(struct list_library *library, struct list_command call,
                   void (*visit)(const struct list_command *command, void *data), void *data)
{
   struct visitor visitor = {library, visit, data, call.kind == LIST_CALL_UNKNOWN};

   lock_libraries();
   library->num_visits++;
   if (call.kind == LIST_CALL)
      visit_list(&visitor, find_locked(library, call.name), 0);
   for (struct list *list = library->lists; visitor.needs_all && list; list = list->hh.next)
      visit_list(&visitor, list, 0);
   unlock_libraries();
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
count_covering(const struct list *list, unsigned track, GLenum target)
{
   uint64_t draws_covered = 0;
   unsigned count = 0;

   if (!list || list->commands.count > MAX_COVERING_COMMANDS)
      return 0;

   array_foreach (command, &list->commands) {
      bool begins = command->kind == LIST_BEGIN_QUERY;

      if (!is_query_command(command) || command->track != track)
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
list_library_count_covering(struct list_library *library, GLuint name, unsigned track,
                            GLenum target)
{
   lock_libraries();
   unsigned count = count_covering(find_locked(library, name), track, target);
   unlock_libraries();
   return count;
}
