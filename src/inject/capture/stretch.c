/* SPDX-License-Identifier: MIT */
#include "inject/capture/stretch.h"

#include "inject/capture/pass_turns.h"
#include "inject/capture/state.h"

void
stretch_begin(struct stretches *stretches, struct stretch *stretch, enum detail detail)
{
   stretch->series = &stretches->series[detail];
   stretch->at_start = stretches->totals;
   stretch->interval = stretch->window ? series_take(stretch->series, stretch->frame) : NULL;
   stretch->start = fast_clock_now(&stretches->clock);
   if (!stretch->interval)
      return;

   if (unlikely(stretches->has_users_counters))
      pass_turns_apply(stretch->interval, stretch->depth + 1, stretches->slices, stretch->frame);
   interval_begin(stretch->interval, STAGE_ALL, NULL);
}

void
stretch_end(struct stretches *stretches, struct stretch *stretch)
{
   const struct probe_totals *now = &stretches->totals, *then = &stretch->at_start;
   bool has_gpu_time = stretches->is_waited_for && now->num_breaks == then->num_breaks;

   if (stretch->interval)
      interval_end(stretch->interval, STAGE_ALL);
   stretch->end = fast_clock_now(&stretches->clock);
   stretch->added_time = now->added_time - then->added_time;
   stretch->gpu_time = has_gpu_time ? MAX2(now->gpu_time - then->gpu_time, 1) : 0;
}

void
stretch_write(struct capture *capture, struct stretch *stretch, enum message_type type,
              struct interval_message *fields, const char *const *names)
{
   struct interval *interval = stretch->interval;

   fields->depth = stretch->depth;
   fields->number = stretch->number;
   fields->frame = stretch->frame;
   fields->start = stretch->start;
   fields->end = stretch->end;
   fields->probe_time = stretch->added_time;
   fields->gpu_time = stretch->gpu_time;
   fields->thread = window_calling_thread();
   fields->context = capture->id;
   if (interval)
      interval_poll(interval, STAGE_PROMPT);

   windows_lock();
   fields->last_frame = fields->kind == PASS_AUTOMATIC ? stretch->frame : stretch->window->frame;
   window_write(stretch->window, type, fields, interval, names);
   windows_unlock();

   if (interval) {
      interval->window = stretch->window;
      interval->frame = fields->last_frame;
      interval->number = stretch->number;
      interval->late_type = type == MESSAGE_PASS ? MESSAGE_PASS_VALUES : MESSAGE_SEGMENT_VALUES;
      capture_await_values(capture, stretch->series, interval);
   }
   stretch->window = NULL;
   stretch->interval = NULL;
}

void
stretch_discard(struct stretch *stretch)
{
   series_recycle(stretch->series, stretch->interval);
   stretch->window = NULL;
   stretch->interval = NULL;
}
