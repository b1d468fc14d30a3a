/* SPDX-License-Identifier: MIT */
#include "inject/gl/last_results.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#include "inject/capture/capture.h"

/* What C++ uses for thread_local objects. exit() runs these before any atexit() handler, so the
 * driver and its compiler are still whole. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
extern int __cxa_thread_atexit_impl(void (*function)(void *), void *argument, void *library);
extern void *__dso_handle;
/* NOLINTEND(bugprone-reserved-identifier) */

static _Thread_local bool is_watched;
static _Thread_local uint64_t usually_blocked; /* a sigset_t would not fit in our static TLS */

static void (*_Atomic collect_at_exit)(void);

static bool
owes_results(const struct layer_context *ctx)
{
   return ctx->capture && !ctx->info.in_begin_end && !ctx->info.open_list &&
          capture_owes_results(ctx->capture);
}

void
last_results_of_current(struct layer_context *ctx)
{
   if (owes_results(ctx))
      capture_wait_for_results(ctx->capture);
}

/* Only Mesa is known to take a context from behind libglvnd's back, and without a drawable.
 * We do not know the display of one whose making we missed for lack of memory. */
static bool
can_be_borrowed(const struct tracked *tracked)
{
   const struct layer_context *ctx = &tracked->context;

   return tracked->display && ctx->is_mesa && (ctx->info.es || ctx->info.version >= 30);
}

static bool
can_be_restored(const struct tracked *tracked, bool is_exiting)
{
   struct vendor *vendor = tracked->key.vendor;
   const struct binding *binding = &tracked->binding;
   const struct drawable drawable = vendor_drawable(vendor, binding->display, binding->draw);

   if (vendor->system->keeps_contents || !binding->draw)
      return true;

   /* Binding a window that the program has destroyed would raise an X error. */
   return is_exiting && binding->read == binding->draw &&
          drawable.ops->exists(&drawable, binding->draw);
}

void
last_results_of_other(struct tracked *other, struct tracked *current, bool is_exiting)
{
   struct vendor *vendor = other->key.vendor;
   const struct binding no_drawable = {other->display};
   struct layer_context *previous = layer_current;

   if (!owes_results(&other->context) || !can_be_borrowed(other) ||
       (current && (current->key.vendor != vendor || current->context.info.in_begin_end ||
                    !can_be_restored(current, is_exiting))) ||
       !vendor->system->make_current(vendor, no_drawable, other->key.handle))
      return;

   layer_current = &other->context;
   capture_wait_for_results(other->context.capture);
   layer_current = previous;
   vendor->system->make_current(vendor, current ? current->binding : no_drawable,
                                current ? current->key.handle : NULL);
}

static uint64_t
blocked_signals(void)
{
   uint64_t bits = 0;
   sigset_t mask;

   pthread_sigmask(SIG_BLOCK, NULL, &mask);
   for (int bit = 0; bit < 64; bit++)
      bits |= (uint64_t)(sigismember(&mask, bit + 1) == 1) << bit;
   return bits;
}

/* exit() may have been called from inside the driver: by a signal handler, which blocks its signal,
 * or by Xlib when a swap finds the server gone. */
static bool
may_be_inside_driver(void)
{
   return (is_watched && blocked_signals() & ~usually_blocked) || capture_is_ending_frame();
}

static void
end_thread(void *unused)
{
   if (!may_be_inside_driver()) {
      last_results_of_current(layer_current);
      capture_thread_has_ended();
   }
}

static void
end_program(int status, void *unused)
{
   if (status == EXIT_SUCCESS && !may_be_inside_driver())
      collect_at_exit();
}

void
last_results_watch_for_endings(void (*at_exit)(void))
{
   if (likely(is_watched))
      return;

   is_watched = true;
   usually_blocked = blocked_signals();
   __cxa_thread_atexit_impl(end_thread, NULL, &__dso_handle);
   if (!atomic_exchange(&collect_at_exit, at_exit))
      on_exit(end_program, NULL);
}
