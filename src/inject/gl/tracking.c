/* SPDX-License-Identifier: MIT */
#include "inject/gl/tracking.h"

#include <pthread.h>

#include "inject/capture/capture.h"
#include "inject/gl/last_results.h"
#include "util/log.h"

static pthread_mutex_t table_lock = PTHREAD_MUTEX_INITIALIZER;
static struct tracked *table;

static _Thread_local struct tracked *current;
static _Thread_local bool has_untracked_context; /* there was no memory to follow it */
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

static struct tracked *
remove_from_table(struct context_key key)
{
   lock_table();
   struct tracked *tracked = find_locked(key);
   if (tracked)
      HASH_DEL(table, tracked);
   unlock_table();
   return tracked;
}

/* The lock keeps other threads from making the context current meanwhile. */
static void
collect_last_results_locked(struct tracked *tracked, bool is_exiting)
{
   /* A context or a drawable that has been destroyed lasts only while it stays current. */
   bool is_restorable = current
                           ? find_locked(current->key) == current && !current->has_lost_drawable
                           : !has_untracked_context;

   if (tracked == current)
      last_results_of_current(&tracked->context);
   else if (!tracked->is_claimed && is_restorable)
      last_results_of_other(tracked, current, is_exiting);
}

void
tracking_created(struct context_key key, void *display, void *share, bool no_error)
{
   if (!key.handle)
      return;

   /* A vendor that is unloaded frees its contexts without a word, and their handles come back. */
   unreference(remove_from_table(key));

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
      collect_last_results_locked(tracked, false);
   unlock_table();

   unreference(remove_from_table(key));
}

void
tracking_drawable_destroyed(struct vendor *vendor, void *display, uintptr_t handle)
{
   const struct drawable drawable = vendor_drawable(vendor, display, handle);

   if (!handle || !session_num_chunks())
      return;

   lock_table();
   for (struct tracked *tracked = table; tracked; tracked = tracked->hh.next)
      tracked->has_lost_drawable |=
         tracked->binding.draw == handle || tracked->binding.read == handle;
   unlock_table();
   capture_drawable_has_gone(&drawable);
}

void
tracking_terminated(struct vendor *vendor, void *display)
{
   struct tracked *doomed = NULL, *tracked, *next;

   lock_table();
   HASH_ITER (hh, table, tracked, next) {
      if (tracked->key.vendor == vendor && tracked->display == display)
         collect_last_results_locked(tracked, false);
   }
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
   capture_drawable_has_gone(&(struct drawable){.vendor = vendor, .display = display});
}

static bool
is_current(struct context_key key)
{
   return current && memcmp(&current->key, &key, sizeof(key)) == 0;
}

static void
set_claimed(struct context_key key, bool is_claimed)
{
   lock_table();
   struct tracked *tracked = find_locked(key);
   if (tracked)
      tracked->is_claimed = is_claimed;
   unlock_table();
}

void
tracking_will_switch(struct context_key key)
{
   if (is_current(key))
      return;
   if (key.handle)
      set_claimed(key, true);
   if (!current) {
      layer_current = &key.vendor->spare;
      return;
   }

   /* A context that has been destroyed goes as soon as it is released. */
   if (current->references == 1)
      last_results_of_current(&current->context);
   layer_context_unbind(&current->context);
}

static void
collect_at_exit(void)
{
   struct tracked *tracked, *next;

   if (pthread_mutex_trylock(&table_lock) != 0)
      return;
   HASH_ITER (hh, table, tracked, next)
      collect_last_results_locked(tracked, true);
   unlock_table();
}

static void
bind_current(void)
{
   const struct drawable drawable =
      vendor_drawable(current->key.vendor, current->binding.display, current->binding.draw);

   layer_context_bind(&current->context, &drawable);
   if (current->context.capture)
      last_results_watch_for_endings(collect_at_exit);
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
tracking_switched(struct context_key key, struct binding binding, bool succeeded)
{
   if (is_current(key)) {
      if (!succeeded || memcmp(&binding, &current->binding, sizeof(binding)) == 0)
         return;
      layer_context_unbind(&current->context);
   } else if (succeeded) {
      if (current)
         set_claimed(current->key, false);
      unreference(current);
      layer_current = &key.vendor->spare;
      current = key.handle ? reference(key) : NULL;
      has_untracked_context = key.handle && !current;
      if (has_thread_exit_key)
         pthread_setspecific(thread_exit_key, current ? key.vendor : NULL);
   }

   if (current && succeeded) {
      lock_table();
      current->binding = binding;
      current->has_lost_drawable = false;
      unlock_table();
   }
   if (current)
      bind_current();
}

void
tracking_release(struct vendor *vendor)
{
   struct context_key none = {.vendor = vendor};

   if (current && current->key.vendor == vendor) {
      tracking_will_switch(none);
      tracking_switched(none, (struct binding){0}, true);
   }
}

void
tracking_display_closing(struct vendor *vendor, void *display)
{
   /* The driver still has this thread's context current, so it must not seem free to be bound. */
   tracking_terminated(vendor, display);
   if (current && current->display == display)
      tracking_release(vendor);
}

static void
release_at_thread_exit(void *vendor)
{
   struct context_key key = current ? current->key : (struct context_key){0};

   /* The driver still counts the context as current on this thread. */
   tracking_release(vendor);
   set_claimed(key, true);
}

__attribute__((constructor)) static void
tracking_init(void)
{
   has_thread_exit_key = pthread_key_create(&thread_exit_key, release_at_thread_exit) == 0;
   pthread_atfork(lock_table, unlock_table, unlock_table);
}
