/* SPDX-License-Identifier: MIT */
#include "inject/itt/sync.h"

#include <string.h>

#include "inject/itt/arguments.h"
#include "inject/itt/spans.h"

/* The label for a wait on the object. */
static const struct atom *
find_name(const void *object)
{
   struct itt_span named = {.scope = object};

   return itt_table_copy(&itt_sync_names, &named) ? atom_find(named.label) : NULL;
}

/* Objects are named whatever is being measured, because their waits may come much later. */
void
itt_sync_name(const void *object, const char *type, ptrdiff_t type_length, const char *name,
              ptrdiff_t name_length)
{
   char type_copy[MAX_ATOM_PART_LENGTH + 1], name_copy[MAX_ATOM_PART_LENGTH + 1];

   if (!itt_sink)
      return;

   itt_terminate(type_copy, type, type_length);
   itt_terminate(name_copy, name, name_length);

   const struct itt_span named = {
      .scope = object,
      .label = itt_label(ITT_LOCK_WAIT, type_copy, name_copy[0] ? name_copy : type_copy),
   };
   itt_table_put(&itt_sync_names, &named, ITT_PUT_INSTEAD);
}

void
itt_sync_rename(const void *object, const char *name)
{
   const struct atom *old = find_name(object);

   itt_sync_name(object, old ? old->domain : NULL, 0, name, 0);
}

static uint32_t
label_of(enum itt_kind kind, const void *object)
{
   const struct atom *name = find_name(object);

   if (name && kind == ITT_LOCK_WAIT)
      return name->id;
   return itt_label(kind, name ? name->domain : NULL, name ? name->name : NULL);
}

static void
remove_wait(struct itt_thread *thread, unsigned index)
{
   memmove(&thread->waits[index], &thread->waits[index + 1],
           (--thread->num_waits - index) * sizeof(*thread->waits));
}

/* Returns when the calling thread's wait for it began, or 0. */
static uint64_t
take_wait(const void *object)
{
   struct itt_thread *thread = itt_current;

   for (unsigned i = 0; thread && i < thread->num_waits; i++) {
      struct itt_wait wait = thread->waits[i];

      if (wait.object == object) {
         remove_wait(thread, i);
         return wait.start;
      }
   }
   return 0;
}

void
itt_sync_destroy(const void *object)
{
   take_wait(object);
   itt_table_take(&itt_sync_names, &(struct itt_span){.scope = object});
}

/* A wait that was never ended must not stretch to the end of this one. */
void
itt_sync_prepare(const void *object)
{
   struct itt_thread *thread = itt_measured_thread();

   take_wait(object);
   if (!thread)
      return;

   if (thread->num_waits == ITT_MAX_WAITS) {
      remove_wait(thread, 0);
      itt_drop();
   }
   thread->waits[thread->num_waits++] = (struct itt_wait){object, itt_time(thread, ITT_NOW)};
}

static void
end_wait(const void *object, bool was_cancelled)
{
   struct itt_span wait = {.start = take_wait(object), .is_measured = true};

   if (!wait.start)
      return;

   uint64_t end = itt_time(itt_current, ITT_NOW);
   if (itt_sink) {
      wait.label = label_of(ITT_LOCK_WAIT, object);
      if (was_cancelled)
         itt_arguments_add(&wait.arguments, &(struct glperfmon_argument){"cancelled", .u64 = 1});
   }
   if (itt_finish(&wait, end, NULL))
      itt_tally(itt_current, ITT_QUERY_ITT_SYNC_WAIT_TIME, end - wait.start);
}

void
itt_sync_cancel(const void *object)
{
   end_wait(object, true);
}

void
itt_sync_acquired(const void *object)
{
   end_wait(object, false);
   itt_count(ITT_QUERY_ITT_SYNC_ACQUIRES, 1);
}

void
itt_model_lock_acquire(const void *lock)
{
   itt_sync_acquired(lock);
   if (itt_sink)
      itt_nest_begin(ITT_MODEL_LOCK, lock, label_of(ITT_MODEL_LOCK, lock));
}

void
itt_model_lock_release(const void *lock)
{
   itt_nest_end(ITT_MODEL_LOCK, lock, NULL);
   itt_count(ITT_QUERY_ITT_SYNC_RELEASES, 1);
}
