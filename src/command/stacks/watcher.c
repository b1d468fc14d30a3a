/* SPDX-License-Identifier: MIT */
#include "command/stacks/watcher.h"

#include <errno.h>
#include <stdlib.h>
#include <utlist.h>

#include "command/stacks/pace.h"
#include "command/support/fail.h"
#include "util/clock.h"

#define MAX_WINDOWS 64

/* Each takes seven descriptors and locks half a megabyte. */
#define MAX_THREADS 16
#define THREAD_LIFE_WITHOUT_WINDOW (2 * NS_PER_S)

/* For a window's first frame, and for the samples in a ring, which must be read before it fills
 * and before their libraries can be unloaded. */
#define MAX_PAUSE_BEFORE_FIRST_FRAME (20 * NS_PER_MS)
#define MAX_PAUSE (100 * NS_PER_MS)

/* Steady samples tell a frame's usual sleeps from the one that made it late. A short run needs them
 * soon, and a long one has enough, so their average period grows. */
#define MIN_SLEEP_PERIOD (100 * NS_PER_MS)
#define MAX_SLEEP_PERIOD NS_PER_S

/* Frames that wait for input put their window's deadline far off, so that the next wait may never
 * be late. While it is over twice this far from the frame's start, we glance at the thread. */
#define GLANCE_PERIOD (30 * NS_PER_MS)

/* A turn of steady sampling. Its samples fill half of the ring. */
#define STEADY_TURN (20 * NS_PER_MS)

struct watched_window {
   struct shown_window shown;
   struct pace pace;
};

struct thread_entry {
   struct watched_thread thread;
   uint64_t last_wanted; /* when a window was last its own */
   uint64_t deadline;    /* the soonest of its windows' that is to come */
   uint64_t missed;      /* the latest that has passed, or 0 */
   bool has_distant_deadline;
   uint64_t next_look, next_glance;
   uint64_t sleep_period, next_sleep_sample;
   bool has_steady_turn;
   uint64_t next_steady_switch;
};

struct watcher {
   struct modules *modules;
   bool always;
   pthread_t handle;

   pthread_mutex_t lock;
   pthread_cond_t has_news;
   bool has_new_windows, should_stop;
   struct shown_window new_windows[MAX_WINDOWS];
   unsigned num_new_windows;
   struct taken_stack *taken;

   /* These are the thread's own. */
   struct watched_window windows[MAX_WINDOWS];
   unsigned num_windows;
   struct thread_entry *threads[MAX_THREADS];
   unsigned short random[3];
   struct watch_result result;
};

static void
queue_sample(void *data, const struct watched_thread *thread, const struct stack_sample *sample)
{
   struct watcher *watcher = data;
   size_t size = sample->chain->depth * sizeof(struct call);
   struct taken_stack *taken = must_allocate(malloc(sizeof(*taken) + size));

   *taken = (struct taken_stack){
      .process = thread->process,
      .tid = thread->tid,
      .sample = *sample,
      .depth = sample->chain->depth,
   };
   taken->sample.chain = NULL;
   memcpy(taken->calls, sample->chain->calls, size);

   pthread_mutex_lock(&watcher->lock);
   DL_APPEND(watcher->taken, taken);
   pthread_mutex_unlock(&watcher->lock);
}

static struct thread_entry *
find_thread(struct watcher *watcher, const struct shown_window *window, pid_t tid)
{
   struct thread_entry **vacant = NULL;

   for (struct thread_entry **entry = watcher->threads; entry < watcher->threads + MAX_THREADS;
        entry++) {
      if (!*entry)
         vacant = entry;
      else if ((*entry)->thread.process == window->process && (*entry)->thread.tid == tid)
         return *entry;
   }
   if (!vacant)
      return NULL;

   struct thread_entry *entry = *vacant = must_allocate(calloc(1, sizeof(*entry)));
   entry->thread = (struct watched_thread){window->process, tid, queue_sample, watcher};
   watched_thread_init(&entry->thread, watcher->modules, window->pid);
   return entry;
}

static bool
is_refusal(int error)
{
   return error && error != ESRCH && error != ENOENT;
}

static void
drop_thread(struct watcher *watcher, struct thread_entry **entry)
{
   struct watched_thread *thread = &(*entry)->thread;

   if (!watcher->result.refusals.read_error && is_refusal(thread->read_error))
      watcher->result.refusals.read_error = thread->read_error;
   if (!watcher->result.refusals.perf_error && is_refusal(thread->perf_error))
      watcher->result.refusals.perf_error = thread->perf_error;

   watched_thread_finish(thread);
   free(*entry);
   *entry = NULL;
}

static void
note_late_frame(struct watcher *watcher, const struct watched_window *window,
                const struct watched_thread *thread)
{
   struct late_frame now = {window->shown.record->window, window->pace.frame};

   if (thread->read_error || !sleeping_sampler_read_schedule(&thread->sleeping, &now.last))
      return;

   now.first = now.last;
   array_foreach (late, &watcher->result.late_frames) {
      if (late->window == now.window) {
         if (late->frame == now.frame)
            now.first = late->first;
         *late = now;
         return;
      }
   }
   must_succeed(array_push(&watcher->result.late_frames, now));
}

/* Passes the window's deadline on to its thread. Returns false if it has no frame to watch. */
static bool
read_window(struct watcher *watcher, struct watched_window *window, uint64_t now)
{
   const struct live_record *record = window->shown.record;
   uint64_t start = atomic_load_explicit(&record->frame_start, memory_order_acquire);

   if (!record->is_shown || !record->is_recorded || start > now + NS_PER_S)
      return false;

   pace_update(&window->pace, record->frame, start);

   struct thread_entry *entry = find_thread(watcher, &window->shown, record->thread);
   if (!entry)
      return true;

   if (entry->last_wanted != now) {
      entry->last_wanted = now;
      entry->deadline = UINT64_MAX;
      entry->missed = 0;
      entry->has_distant_deadline = false;
   }

   uint64_t deadline = watcher->always ? MIN2(start, now) : window->pace.deadline;
   if (deadline > now) {
      entry->deadline = MIN2(entry->deadline, deadline);
      entry->has_distant_deadline |= deadline > start + 2 * GLANCE_PERIOD;
   } else {
      entry->missed = MAX2(entry->missed, deadline);
      note_late_frame(watcher, window, &entry->thread);
   }
   return true;
}

/* Returns when the thread needs the next look. */
static uint64_t
look_at_thread(struct thread_entry *entry, uint64_t now)
{
   bool has_window = entry->last_wanted == now;
   bool is_late = has_window && entry->missed;

   /* A look between the planned ones would meet a healthy frame at a point that it does not know.
    */
   if (now >= entry->next_look || (is_late && !entry->thread.is_watched_closely)) {
      uint64_t pause =
         watched_thread_look(&entry->thread, now, is_late ? (int64_t)(now - entry->missed) : -1);

      entry->next_look =
         MIN2(now + MIN2(pause, MAX_PAUSE), has_window ? entry->deadline : UINT64_MAX);
   }
   return entry->next_look;
}

/* Returns when the next is due. */
static uint64_t
glance(struct thread_entry *entry, uint64_t now)
{
   if (entry->last_wanted != now || !entry->has_distant_deadline)
      return UINT64_MAX;

   if (now >= entry->next_glance) {
      watched_thread_glance(&entry->thread, now, GLANCE_PERIOD);
      entry->next_glance = now + GLANCE_PERIOD;
   }
   return entry->next_glance;
}

/* Returns when the next sample is due. That is random, so that they are not in step with frames. */
static uint64_t
sample_sleep(struct watcher *watcher, struct thread_entry *entry, uint64_t now)
{
   if (now >= entry->next_sleep_sample) {
      uint64_t period = MAX2(entry->sleep_period, MIN_SLEEP_PERIOD);

      watched_thread_sample_sleep(&entry->thread, now, period);
      entry->sleep_period = MIN2(period + period / 12, MAX_SLEEP_PERIOD);
      entry->next_sleep_sample =
         now + (uint64_t)((0.5 + erand48(watcher->random)) * (double)period);
   }
   return entry->next_sleep_sample;
}

/* Returns when the turn begins or ends. The pauses are random, so as not to be in step with frames.
 */
static uint64_t
switch_steady_turn(struct watcher *watcher, struct thread_entry *entry, uint64_t now)
{
   if (now < entry->next_steady_switch)
      return entry->next_steady_switch;

   /* A turn that we end late gets a longer pause, which keeps its share of the time. */
   double turn = (double)(STEADY_TURN + MIN2(now - entry->next_steady_switch, STEADY_TURN));
   double pause = turn * (STEADY_DUTY_DIVISOR - 1) * (0.75 + erand48(watcher->random) / 2);

   entry->has_steady_turn = !entry->has_steady_turn;
   entry->next_steady_switch = now + (entry->has_steady_turn ? STEADY_TURN : (uint64_t)pause);
   running_sampler_set_steady(&entry->thread.running, entry->has_steady_turn);
   return entry->next_steady_switch;
}

/* Returns when to look again. */
static uint64_t
look(struct watcher *watcher)
{
   uint64_t now = clock_now_ns(), next = UINT64_MAX;

   for (unsigned i = 0; i < watcher->num_windows; i++) {
      struct watched_window *window = &watcher->windows[i];

      if (!read_window(watcher, window, now))
         next = MIN2(
            next, now + (window->shown.record->frame ? MAX_PAUSE : MAX_PAUSE_BEFORE_FIRST_FRAME));
   }

   for (struct thread_entry **entry = watcher->threads; entry < watcher->threads + MAX_THREADS;
        entry++) {
      if (*entry && now - (*entry)->last_wanted > THREAD_LIFE_WITHOUT_WINDOW)
         drop_thread(watcher, entry);
      if (!*entry)
         continue;

      uint64_t next_look = look_at_thread(*entry, now);
      uint64_t next_glance = glance(*entry, now);
      uint64_t next_sample =
         (*entry)->last_wanted == now ? sample_sleep(watcher, *entry, now) : next;
      uint64_t next_switch = switch_steady_turn(watcher, *entry, now);

      next = MIN2(MIN2(next, next_switch), MIN2(next_look, next_sample));
      next = MIN2(next, next_glance);
   }
   return next;
}

static void
adopt_windows(struct watcher *watcher)
{
   struct watched_window windows[MAX_WINDOWS];

   for (unsigned i = 0; i < watcher->num_new_windows; i++) {
      windows[i] = (struct watched_window){watcher->new_windows[i]};
      for (const struct watched_window *old = watcher->windows;
           old < watcher->windows + watcher->num_windows; old++) {
         if (memcmp(&old->shown, &windows[i].shown, sizeof(old->shown)) == 0)
            windows[i].pace = old->pace;
      }
   }
   watcher->num_windows = watcher->num_new_windows;
   memcpy(watcher->windows, windows, watcher->num_windows * sizeof(*windows));
   watcher->has_new_windows = false;
}

/* Returns false when it is time to stop. */
static bool
sleep_until(struct watcher *watcher, uint64_t time)
{
   struct timespec until = {(time_t)(time / NS_PER_S), (long)(time % NS_PER_S)};

   pthread_mutex_lock(&watcher->lock);
   if (!watcher->has_new_windows && !watcher->should_stop)
      pthread_cond_clockwait(&watcher->has_news, &watcher->lock, CLOCK_MONOTONIC, &until);
   if (watcher->has_new_windows)
      adopt_windows(watcher);

   bool goes_on = !watcher->should_stop;
   pthread_mutex_unlock(&watcher->lock);
   return goes_on;
}

static void *
watch(void *data)
{
   struct watcher *watcher = data;

   while (sleep_until(watcher, look(watcher)))
      continue;

   for (struct thread_entry **entry = watcher->threads; entry < watcher->threads + MAX_THREADS;
        entry++) {
      if (*entry) {
         watched_thread_look(&(*entry)->thread, clock_now_ns(), -1);
         drop_thread(watcher, entry);
      }
   }
   return NULL;
}

struct watcher *
watcher_create(struct modules *modules, bool always)
{
   struct watcher *watcher = must_allocate(malloc(sizeof(*watcher)));

   *watcher = (struct watcher){modules, always, .lock = PTHREAD_MUTEX_INITIALIZER,
                               .has_news = PTHREAD_COND_INITIALIZER};
   if ((errno = pthread_create(&watcher->handle, NULL, watch, watcher)) != 0) {
      free(watcher);
      return NULL;
   }
   return watcher;
}

void
watcher_set_windows(struct watcher *watcher, const struct shown_window *windows, size_t count)
{
   count = MIN2(count, MAX_WINDOWS);

   pthread_mutex_lock(&watcher->lock);
   if (count != watcher->num_new_windows ||
       (count && memcmp(watcher->new_windows, windows, count * sizeof(*windows)) != 0)) {
      for (size_t i = 0; i < count; i++)
         watcher->new_windows[i] = windows[i];
      watcher->num_new_windows = count;
      watcher->has_new_windows = true;
      pthread_cond_signal(&watcher->has_news);
   }
   pthread_mutex_unlock(&watcher->lock);
}

struct taken_stack *
watcher_take(struct watcher *watcher)
{
   pthread_mutex_lock(&watcher->lock);
   struct taken_stack *taken = watcher->taken;
   watcher->taken = NULL;
   pthread_mutex_unlock(&watcher->lock);
   return taken;
}

const struct watch_result *
watcher_stop(struct watcher *watcher)
{
   pthread_mutex_lock(&watcher->lock);
   watcher->should_stop = true;
   pthread_cond_signal(&watcher->has_news);
   pthread_mutex_unlock(&watcher->lock);
   pthread_join(watcher->handle, NULL);
   return &watcher->result;
}

void
watcher_destroy(struct watcher *watcher)
{
   free(watcher->result.late_frames.items);
   free(watcher);
}
