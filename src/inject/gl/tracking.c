/* SPDX-License-Identifier: MIT */
#include "inject/gl/tracking.h"

#include <pthread.h>
#include <stdatomic.h>

#include "util/hash.h"
#include "util/log.h"

struct tracked {
   struct layer_context context;
   struct context_key key;
   void *display;          /* that it was made on */
   atomic_uint references; /* the table's, and that of each thread it is current on */
   struct tracked *next_doomed;
   UT_hash_handle hh;
};

static pthread_mutex_t table_lock = PTHREAD_MUTEX_INITIALIZER;
static struct tracked *table;

static _Thread_local struct tracked *current;
static pthread_key_t thread_exit_key;
static bool has_thread_exit_key;

static void
lock_table(void)
{
   pthread_mutex_lock(&table_lock);
}

static void
unlock_table(void)
{
   pthread_mutex_unlock(&table_lock);
}

static void
unreference(struct tracked *tracked)
{
   if (tracked && atomic_fetch_sub(&tracked->references, 1) == 1) {
      layer_context_finish(&tracked->context);
      free(tracked);
   }
}

static struct tracked *
find_locked(struct context_key key)
{
   struct tracked *tracked;

   HASH_FIND(hh, table, &key, sizeof(key), tracked);
   return tracked;
}

static struct tracked *
add_locked(struct context_key key, void *display, void *share_handle, bool no_error)
{
   struct tracked *share = find_locked((struct context_key){key.vendor, key.display, share_handle});
   struct tracked *tracked = calloc(1, sizeof(*tracked));

   if (tracked && layer_context_init(&tracked->context, key.vendor, share ? &share->context : NULL,
                                     no_error)) {
      tracked->key = key;
      tracked->display = display;
      tracked->references = 1;
      HASH_ADD(hh, table, key, sizeof(key), tracked);
      if (hash_added(tracked))
         return tracked;
      layer_context_finish(&tracked->context);
   }

   free(tracked);
   log_once("not counting in a context: out of memory");
   return NULL;
}

void
tracking_created(struct context_key key, void *display, void *share, bool no_error)
{
   if (!key.handle)
      return;

   /* A vendor that is unloaded frees its contexts without a word, and their handles come back. */
   tracking_destroyed(key);

   lock_table();
   add_locked(key, display, share, no_error);
   unlock_table();
}

void
tracking_destroyed(struct context_key key)
{
   lock_table();
   struct tracked *tracked = find_locked(key);
   if (tracked)
      HASH_DEL(table, tracked);
   unlock_table();

   unreference(tracked);
}

void
tracking_terminated(struct vendor *vendor, void *display)
{
   struct tracked *doomed = NULL, *tracked, *next;

   lock_table();
   HASH_ITER (hh, table, tracked, next) {
      if (tracked->key.vendor == vendor && tracked->display == display) {
         HASH_DEL(table, tracked);
         tracked->next_doomed = doomed;
         doomed = tracked;
      }
   }
   unlock_table();

   for (; doomed; doomed = next) {
      next = doomed->next_doomed;
      unreference(doomed);
   }
}

static bool
is_current(struct context_key key)
{
   return current && memcmp(&current->key, &key, sizeof(key)) == 0;
}

void
tracking_will_switch(struct context_key key)
{
   if (is_current(key))
      return;
   if (current)
      layer_context_unbind(&current->context);
   else
      layer_current = &key.vendor->spare;
}

static struct tracked *
reference(struct context_key key)
{
   lock_table();
   struct tracked *tracked = find_locked(key);
   if (!tracked)
      tracked = add_locked(key, key.display, NULL, false);
   if (tracked)
      tracked->references++;
   unlock_table();
   return tracked;
}

void
tracking_switched(struct context_key key, bool succeeded)
{
   if (is_current(key))
      return;

   if (succeeded) {
      unreference(current);
      layer_current = &key.vendor->spare;
      current = key.handle ? reference(key) : NULL;
      if (has_thread_exit_key)
         pthread_setspecific(thread_exit_key, current ? key.vendor : NULL);
   }
   if (current)
      layer_context_bind(&current->context);
}

void
tracking_release(struct vendor *vendor)
{
   struct context_key none = {.vendor = vendor};

   if (current && current->key.vendor == vendor) {
      tracking_will_switch(none);
      tracking_switched(none, true);
   }
}

void
tracking_display_closing(struct vendor *vendor, void *display)
{
   if (current && current->display == display)
      tracking_release(vendor);
   tracking_terminated(vendor, display);
}

static void
release_at_thread_exit(void *vendor)
{
   tracking_release(vendor);
}

__attribute__((constructor)) static void
tracking_init(void)
{
   has_thread_exit_key = pthread_key_create(&thread_exit_key, release_at_thread_exit) == 0;
   pthread_atfork(lock_table, unlock_table, unlock_table);
}
