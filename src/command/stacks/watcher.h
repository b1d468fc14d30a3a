/* SPDX-License-Identifier: MIT */

/* A thread of the command that sleeps until a frame is due, and takes stacks if it is late. It has
 * to be on time, so it leaves the database to the main thread. */
#ifndef COMMAND_STACKS_WATCHER_H
#define COMMAND_STACKS_WATCHER_H

#include "command/stacks/thread.h"

struct shown_window {
   const struct live_record *record;
   uint32_t process;
   pid_t pid;
};

struct taken_stack {
   struct taken_stack *prev, *next;
   uint32_t process;
   pid_t tid;
   struct stack_sample sample; /* without its chain */
   unsigned depth;
   struct call calls[];
};

/* The first errno for which a thread had no stacks, and none while it ran. */
struct refusals {
   int read_error, perf_error;
};

/* A window's last late frame. If the program was killed in it, only we know what its thread did. */
struct late_frame {
   uint32_t window;
   uint64_t frame;
   struct schedule first, last; /* that we saw in it */
};

struct watch_result {
   struct refusals refusals;
   ARRAY(struct late_frame) late_frames;
};

struct watcher;

/* With `always`, every frame counts as late. NULL if no thread can be started. */
struct watcher *watcher_create(struct modules *modules, bool always);

/* Replaces the list of windows. */
void watcher_set_windows(struct watcher *watcher, const struct shown_window *windows, size_t count);

/* Returns the list of what has been taken since the last call. The caller frees each. */
struct taken_stack *watcher_take(struct watcher *watcher);

/* Takes the last samples and ends the thread. Only the call above and the one below may follow. */
const struct watch_result *watcher_stop(struct watcher *watcher);
void watcher_destroy(struct watcher *watcher);

#endif
