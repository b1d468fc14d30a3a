/* SPDX-License-Identifier: MIT */
#include "inject/capture/windows.h"

#include <pthread.h>

#include "inject/capture/columns.h"
#include "util/clock.h"
#include "util/log.h"

/* A window that has not been swapped for this long gives up the lead. */
#define MAX_LEAD_PAUSE_NS NS_PER_S

#define EXIT_LOCK_WAIT_NS (200 * NS_PER_MS)

/* The driver can call the program's debug callback, and that can call GL, while we hold it. */
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static struct window *first, *lead;
static _Thread_local struct window *of_thread;

#define foreach_window(window)                                                                     \
   for (struct window * (window) = first; (window); (window) = (window)->next)

void
windows_lock(void)
{
   pthread_mutex_lock(&lock);
}

void
windows_unlock(void)
{
   pthread_mutex_unlock(&lock);
}

bool
windows_lock_soon(void)
{
   uint64_t end = clock_read_ns(CLOCK_REALTIME) + EXIT_LOCK_WAIT_NS;

   return pthread_mutex_timedlock(&lock, &(struct timespec){end / NS_PER_S, end % NS_PER_S}) == 0;
}

struct window *
windows_find(const struct drawable *drawable)
{
   foreach_window (window) {
      if (window->state == WINDOW_SHOWN && drawable_equals(&window->drawable, drawable))
         return window;
   }
   return NULL;
}

/* The kernel has counted the process's time from its start, and our first frame begins only now. */
static void
write_time_before_gl(struct window *window)
{
   int column = columns_find("process-time");

   if (column >= 0) {
      const struct column_value value = {column, {clock_read_ns(CLOCK_PROCESS_CPUTIME_ID)}};

      window_write_other_work(window, WORK_STARTUP, &value, 1);
   }
}

static struct window *
expect_window(const struct glperfmon_host *gl)
{
   struct window **end = &first;

   for (; *end; end = &(*end)->next) {
      if ((*end)->is_abandoned) {
         (*end)->is_abandoned = false;
         window_write_shutdown(*end);
         return *end;
      }
   }
   if (!(*end = window_create(gl)))
      log_once("not recording a window: out of memory");
   else if (end == &first)
      write_time_before_gl(lead = first);
   return *end;
}

struct window *
windows_of_thread(const struct glperfmon_host *gl)
{
   return of_thread ? of_thread : (of_thread = expect_window(gl));
}

struct window *
windows_peek_at_thread(void)
{
   return of_thread;
}

/* X destroys a plain window without telling GLX. The lock is let go while the server answers. */
static void
notice_vanished_windows(const struct drawable *asker)
{
   foreach_window (window) {
      struct drawable suspect = window->drawable;

      if (window->state != WINDOW_SHOWN || !window->facts.may_vanish ||
          suspect.vendor != asker->vendor)
         continue;

      windows_unlock();
      bool exists = asker->ops->exists(asker, suspect.handle);
      windows_lock();
      if (!exists)
         windows_close(&suspect);
   }
}

static struct window *
choose_for_new_drawable(const struct glperfmon_host *gl)
{
   struct window *replaced = NULL;

   foreach_window (window) {
      if (window->state == WINDOW_GONE && (!replaced || window->frame > replaced->frame))
         replaced = window;
   }
   if (replaced)
      return replaced;
   return of_thread && of_thread->state == WINDOW_EXPECTED ? of_thread : expect_window(gl);
}

COLD static struct window *
show(const struct drawable *drawable, bool is_current, const struct glperfmon_host *gl)
{
   struct drawable_facts facts = {0};

   if (drawable->ops)
      facts = drawable->ops->examine(drawable, is_current);

   windows_lock();
   if (drawable->ops)
      notice_vanished_windows(drawable);

   struct window *window = windows_find(drawable);
   if (!window && (window = choose_for_new_drawable(gl))) {
      window->drawable = *drawable;
      window->facts = facts;
      window_set_state(window, WINDOW_SHOWN);
   }
   windows_unlock();
   return window;
}

struct window *
windows_for_swap(const struct drawable *drawable, bool is_current, const struct glperfmon_host *gl)
{
   windows_lock();
   struct window *window = windows_find(drawable);
   windows_unlock();

   return likely(window) ? window : show(drawable, is_current, gl);
}

struct window *
windows_lead(void)
{
   return lead;
}

void
windows_note_frame(struct window *window)
{
   if (of_thread && of_thread->state == WINDOW_EXPECTED)
      of_thread->is_abandoned = true;
   of_thread = window;
   if (lead->state != WINDOW_SHOWN || window->frame > lead->frame ||
       window->start > lead->start + MAX_LEAD_PAUSE_NS)
      lead = window;
}

void
windows_close(const struct drawable *drawable)
{
   foreach_window (window) {
      const struct drawable *own = &window->drawable;

      if (window->state == WINDOW_SHOWN && own->vendor == drawable->vendor &&
          (drawable->handle ? own->handle == drawable->handle : own->display == drawable->display))
         window_set_state(window, WINDOW_GONE);
   }
}

void
windows_thread_has_ended(void)
{
   foreach_window (window)
      window_park(window);
   if (of_thread)
      of_thread->is_abandoned = of_thread->state == WINDOW_EXPECTED;
   of_thread = NULL;
}

void
windows_add_probe_time(uint64_t time)
{
   foreach_window (window) {
      if (window->thread == window_calling_thread())
         window->probes.added_time += time;
   }
}

void
windows_exit(void)
{
   foreach_window (window) {
      window->live.record->is_shown = false;
      window_write_shutdown(window);
   }
}

void
windows_start_afresh(void)
{
   lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
   first = lead = of_thread = NULL;
   window_forget_calling_thread();
}
