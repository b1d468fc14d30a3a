/* SPDX-License-Identifier: MIT */
#include "inject/itt/control.h"

void
itt_set_paused(int scope, bool is_paused)
{
   if (scope & ITT_COLLECTION_ON_HOST)
      itt_is_paused = is_paused;
}

void
itt_name_thread(const char *name, ptrdiff_t length)
{
   char copy[MAX_ATOM_PART_LENGTH + 1];

   if (itt_sink && name)
      itt_sink->name_thread(itt_terminate(copy, name, length));
}

int
itt_set_thread_mode(int property, int mode)
{
   struct itt_thread *thread = itt_thread();

   if (!thread || property != ITT_THREAD_QUIET || (mode != ITT_MODE_CLEAR && mode != ITT_MODE_SET))
      return ITT_MODE_ERROR;

   bool was_ignored = thread->modes.is_ignored;
   thread->modes.is_ignored = mode == ITT_MODE_SET;
   return was_ignored ? ITT_MODE_SET : ITT_MODE_CLEAR;
}

int
itt_set_object_mode(int property, int mode)
{
   struct itt_thread *thread = itt_thread();

   if (!thread || property < 1 || property > ITT_NUM_OBJECT_PROPERTIES || mode < ITT_MODE_CLEAR ||
       mode > ITT_MODE_USE)
      return ITT_MODE_ERROR;

   int before = thread->modes.of_objects[property];
   thread->modes.of_objects[property] = mode;
   return before ? before : ITT_MODE_CLEAR;
}

int
itt_exchange_state(const int *state)
{
   struct itt_thread *thread = itt_thread();
   int before = thread ? thread->modes.state : 0;

   if (thread && state)
      thread->modes.state = *state;
   return before;
}

void
itt_disable_model(bool is_push)
{
   struct itt_thread *thread = itt_thread();

   if (thread && (is_push || thread->modes.model_disabled))
      thread->modes.model_disabled += is_push ? 1 : -1;
}

bool
itt_model_is_enabled(void)
{
   return !itt_current || !itt_current->modes.model_disabled;
}

void
itt_count_memory_access(void)
{
   struct itt_thread *thread = itt_measured_thread();

   if (thread && thread->modes.of_objects[ITT_OBJECT_IGNORE] != ITT_MODE_SET)
      itt_tally(thread, ITT_QUERY_ITT_MEMORY_ACCESSES, 1);
}
