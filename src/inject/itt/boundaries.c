/* SPDX-License-Identifier: MIT */
#include "inject/itt/boundaries.h"

#include <errno.h>

#include "inject/gl/frames.h"
#include "util/log.h"

static bool
needs_own_capture(void)
{
   return itt_sink && session_request()->frame_on == FRAME_ON_ITT && !layer_current->capture;
}

void
itt_boundaries_prepare(struct itt_thread *thread)
{
   const struct glperfmon_host host = {sizeof(host), .spans = itt_sink, .has_collectors = true};
   int saved_errno = errno;

   if (thread->catalog.listings.count || !needs_own_capture())
      return;

   if (catalog_init(&thread->catalog, glperfmon_default_backends(), &host))
      thread->capture = capture_create(&(struct capture_source){&thread->catalog});
   if (thread->capture)
      capture_bind(thread->capture, NULL);
   else
      log_once("not recording a thread's ITT frames: out of memory");
   errno = saved_errno;
}

void
itt_boundaries_pass(struct itt_thread *thread)
{
   int saved_errno = errno;

   if (!needs_own_capture()) {
      frame_will_end(layer_current, FRAME_ON_ITT);
      frame_has_ended(layer_current, FRAME_ON_ITT);
   } else if (thread->capture) {
      capture_before_boundary(thread->capture, FRAME_ON_ITT, NULL);
      capture_after_boundary(thread->capture, FRAME_ON_ITT);
   } else {
      itt_boundaries_prepare(thread);
   }
   errno = saved_errno;
}

void
itt_boundaries_finish(struct itt_thread *thread)
{
   if (thread->capture) {
      capture_unbind(thread->capture, true);
      capture_thread_has_ended();
   }
   catalog_lose(&thread->catalog);
   capture_destroy(thread->capture);
   catalog_finish(&thread->catalog);
   thread->capture = NULL;
   thread->catalog = (struct catalog){0};
}
