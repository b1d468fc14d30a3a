/* SPDX-License-Identifier: MIT */

/* The windows of this process, and which of them a drawable is. One lock guards them all, the list
 * of contexts and the columns. It is never held while a context's queries are polled. */
#ifndef INJECT_CAPTURE_WINDOWS_H
#define INJECT_CAPTURE_WINDOWS_H

#include "inject/capture/window.h"

void windows_lock(void);
void windows_unlock(void);

/* For a process that is ending, whose lock may be with a thread that will never run again. */
bool windows_lock_soon(void);

/* The shown window with this drawable, or NULL. */
struct window *windows_find(const struct drawable *drawable);

/* The window that the calling thread last swapped, or else the one that it is expected to. `gl` is
 * as for window_create(). NULL without memory. */
struct window *windows_of_thread(const struct glperfmon_host *gl);

/* The same, or NULL if there is none yet. */
struct window *windows_peek_at_thread(void);

/* The window that the calling thread is about to swap. Takes the lock itself. */
struct window *windows_for_swap(const struct drawable *drawable, bool is_current,
                                const struct glperfmon_host *gl);

/* The window that other threads' work is counted in: the one with the most frames among those that
 * are being swapped, or else the first. NULL if there is none. */
struct window *windows_lead(void);

/* The calling thread has ended a frame of this window. */
void windows_note_frame(struct window *window);

/* A probe has taken this much of the calling thread's time, which is in all its windows' frames. */
void windows_add_probe_time(uint64_t time);

/* A drawable has been destroyed. With the handle 0, so have all those of its display. */
void windows_close(const struct drawable *drawable);

void windows_thread_has_ended(void);

/* Writes each window's shut-down. */
void windows_exit(void);

/* In the child of a fork, which has no windows and a free lock. */
void windows_start_afresh(void);

#endif
