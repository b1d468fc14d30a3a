/* SPDX-License-Identifier: MIT */
#include <stdlib.h>
#include <string.h>

#include "inject/capture/attribution.h"

/* Deeper passes are dropped and counted. KHR_debug promises no more. */
#define MAX_PASS_DEPTH 64

struct open_pass {
   enum pass_kind kind;
   struct window *window; /* NULL if it is not recorded */
   uint32_t process;
   struct interval *interval;
   uint64_t number, frame, start;
   uint8_t depth;
   char name[MAX_PASS_NAME_LENGTH + 1];
};

void
capture_finish_passes(struct passes *passes)
{
   array_foreach (pass, &passes->open)
      series_recycle(&passes->series, pass->interval);
   series_finish(&passes->series);
   free(passes->open.items);
}

void
capture_push_pass(struct capture *capture, enum pass_kind kind, const char *name, size_t max_length)
{
   struct passes *passes = &capture->passes;
   uint32_t depth = passes->open.count;

   if (depth == MAX_PASS_DEPTH || passes->num_too_deep[kind] || !array_reserve(&passes->open, 1)) {
      passes->num_too_deep[kind]++;
      session_get()->num_dropped++;
      return;
   }

   struct open_pass *pass = &passes->open.items[passes->open.count++];
   name = name ? name : "";
   *(char *)mempcpy(pass->name, name, strnlen(name, MIN2(max_length, MAX_PASS_NAME_LENGTH))) = '\0';
   pass->kind = kind;
   pass->depth = depth;
   pass->number = passes->count++;
   pass->process = session_process;
   pass->start = fast_clock_now(&passes->clock);

   windows_lock();
   pass->window = window_wants(pass->start) ? attribution_window_of(capture) : NULL;
   pass->frame = pass->window ? pass->window->frame : 0;
   windows_unlock();

   pass->interval = pass->window ? series_take(&passes->series, pass->frame) : NULL;
   if (pass->interval)
      interval_begin(pass->interval, STAGE_ALL, NULL);
}

static void
write_pass(struct capture *capture, const struct open_pass *pass)
{
   struct interval *interval = pass->interval;
   struct interval_message fields = {.depth = pass->depth,
                                     .number = pass->number,
                                     .frame = pass->frame,
                                     .start = pass->start,
                                     .end = fast_clock_now(&capture->passes.clock),
                                     .thread = window_calling_thread(),
                                     .context = capture->id};

   if (interval)
      interval_poll(interval, STAGE_PROMPT);

   windows_lock();
   fields.last_frame = pass->window->frame;
   window_write(pass->window, MESSAGE_PASS, &fields, interval, pass->name);
   windows_unlock();

   if (interval) {
      interval->window = pass->window;
      interval->number = pass->number;
      capture_await_values(capture, &capture->passes.series, interval);
   }
}

void
capture_pop_pass(struct capture *capture, enum pass_kind kind)
{
   struct passes *passes = &capture->passes;
   uint32_t above = passes->open.count;

   if (passes->num_too_deep[kind]) {
      passes->num_too_deep[kind]--;
      return;
   }
   while (above && passes->open.items[above - 1].kind != kind)
      above--;
   if (!above)
      return;

   struct open_pass *pass = &passes->open.items[above - 1];
   if (pass->interval)
      interval_end(pass->interval, STAGE_ALL);
   if (pass->window && pass->process == session_process)
      write_pass(capture, pass);
   else
      series_recycle(&passes->series, pass->interval);
   memmove(pass, pass + 1, (passes->open.count-- - above) * sizeof(*pass));
}
