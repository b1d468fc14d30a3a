/* SPDX-License-Identifier: MIT */
#include "command/analysis/idle.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>

#include "command/analysis/code.h"
#include "command/analysis/evidence.h"
#include "command/analysis/samples.h"
#include "command/support/fail.h"
#include "util/clock.h"

/* A game may wait on a socket now and then, and that is a stutter. A program is taken to be driven
 * by events if it waits in a toolkit's loop, or this long, or this often for this much of its time.
 */
#define LONG_PAUSE_NS (200.0 * NS_PER_MS)
#define MIN_PAUSES 5
#define MIN_SHARE_OF_PAUSES 0.25

static const char *const event_loops[] = {
   "XNextEvent",    "xcb_wait_for_event",   "g_main_context_*", "g_main_loop_run",
   "QEventLoop::*", "wl_display_dispatch*", "SDL_WaitEvent*",   "glfwWaitEvents*",
};

/* These poll a connection too, but for an answer that the frame needs. */
static const char *const round_trips[] = {"_XReply", "xcb_wait_for_reply*", "wl_display_roundtrip*",
                                          "getaddrinfo"};

struct pause {
   struct timed_frame *frame;
   double time;
};

struct inquiry {
   struct code code;
   double for_input, for_other; /* sampled sleep in the frame */
   bool is_in_toolkit;
};

static bool
calls_any(const struct chain *chain, const char *const *patterns, size_t count)
{
   for (unsigned i = 0; i < chain->length; i++) {
      for (size_t k = 0; chain->at[i]->function->name && k < count; k++) {
         if (fnmatch(patterns[k], chain->at[i]->function->name, 0) == 0)
            return true;
      }
   }
   return false;
}

static bool
reads_input(const struct sampled_stack *sample)
{
   return sample->activity == ACTIVITY_READING &&
          fnmatch("/dev/@(pts/*|tty*|input/*)", sample->target, FNM_EXTMATCH) == 0;
}

static void
add_sample(void *data, const struct sampled_stack *sample)
{
   struct inquiry *inquiry = data;
   struct chain chain;

   if (sample->activity <= ACTIVITY_FAULTING)
      return;

   code_expand(&inquiry->code, sample->stack, &chain);

   bool is_in_toolkit = calls_any(&chain, event_loops, ARRAY_SIZE(event_loops));
   if ((sample->activity == ACTIVITY_EVENTS || reads_input(sample)) &&
       !calls_any(&chain, round_trips, ARRAY_SIZE(round_trips)) &&
       chain_leave_gl(&chain) == OWNER_USER) {
      inquiry->for_input += sample->weight;
      inquiry->is_in_toolkit |= is_in_toolkit;
   } else {
      inquiry->for_other += sample->weight;
   }
}

/* The counters say how long the thread slept, and the samples on what. */
static double
time_paused(struct inquiry *inquiry, const struct reader *reader, int64_t process,
            const struct sample *frame)
{
   const double *of = frame->evidence.of;
   const struct stretch stretch = {process, frame->thread, frame->time,
                                   frame->time + of[EVIDENCE_DURATION]};

   inquiry->for_input = inquiry->for_other = 0;
   samples_visit_late(reader, stretch, add_sample, inquiry);
   if (inquiry->for_input + inquiry->for_other == 0)
      samples_visit_steady(reader, stretch, add_sample, inquiry);
   if (inquiry->for_input <= inquiry->for_other)
      return 0;

   double asleep = of[EVIDENCE_DURATION] - fmax(of[EVIDENCE_THREAD_TIME], 0);
   for (int call = 0; call < NUM_TIMED_CALLS; call++)
      asleep -= fmax(of[call], 0);
   return fmax(asleep - inquiry->for_other, 0);
}

bool
idle_take_out(struct frame_times *times, const struct reader *reader, int64_t window)
{
   int64_t process =
      reader_integer(reader, "SELECT process FROM windows WHERE id = %lld", (long long)window);
   ARRAY(struct pause) pauses = {0};
   struct inquiry inquiry = {0};
   struct evidence_reader source;
   double longest = 0, paused = 0, total = 0;

   if (!reader_integer(reader, "SELECT 1 FROM stack_samples WHERE activity IN (%Q, %Q) LIMIT 1",
                       activity_name(ACTIVITY_EVENTS), activity_name(ACTIVITY_READING)))
      return false;

   code_init(&inquiry.code, reader);
   evidence_reader_init(&source, reader, window, false);
   array_foreach (frame, &times->list) {
      total += frame->duration;
      if (frame->is_idle || (!frame->is_slow && frame->duration < LONG_PAUSE_NS))
         continue;

      const struct sample sample = evidence_read(&source, frame->number);
      const struct pause pause = {
         frame, fmin(time_paused(&inquiry, reader, process, &sample), frame->duration)};
      if (pause.time > 0) {
         longest = fmax(longest, pause.time);
         paused += pause.time;
         must_succeed(array_push(&pauses, pause));
      }
   }

   bool is_event_driven = times->num_idle || inquiry.is_in_toolkit || longest >= LONG_PAUSE_NS ||
                          (pauses.count >= MIN_PAUSES && paused >= MIN_SHARE_OF_PAUSES * total);
   if (is_event_driven) {
      array_foreach (pause, &pauses) {
         pause->frame->is_idle = true;
         pause->frame->duration -= pause->time;
      }
      times->num_idle += pauses.count;
      times->idle_time += paused;
   }
   free(pauses.items);
   evidence_reader_finish(&source);
   code_finish(&inquiry.code);
   return is_event_driven && pauses.count;
}
