/* SPDX-License-Identifier: MIT */
#include <stdlib.h>
#include <string.h>

#include "inject/capture/attribution.h"
#include "util/quirks.h"
#include "util/text.h"

/* Deeper passes are dropped and counted. KHR_debug promises no more. */
#define MAX_PASS_DEPTH 64

#define MAX_HELD 4096

struct open_group {
   struct stretch stretch;
   enum group_kind kind;
   uint32_t process;
   pass_name name;
};

void
capture_finish_passes(struct passes *passes)
{
   array_foreach (group, &passes->groups)
      stretch_discard(&group->stretch);
   array_foreach (pass, &passes->held)
      stretch_discard(&pass->stretch);
   stretch_discard(&passes->automatic.stretch);
   free(passes->groups.items);
   free(passes->held.items);
}

bool
passes_yield(struct passes *passes, const struct glperfmon_backend *backend)
{
   struct interval *automatic = passes->automatic.stretch.interval;
   bool had_it = automatic && interval_yield(automatic, backend);

   array_foreach (group, &passes->groups)
      had_it |= group->stretch.interval && interval_yield(group->stretch.interval, backend);
   return had_it;
}

/* A group may begin in the middle of a render pass. */
static enum detail
detail_of_group(const struct capture *capture)
{
   return capture->quirks & QUIRK_QUERY_SPLITS_PASS && !capture->segments.probe ? DETAIL_DRAWS
          : capture->segments.probe == PROBE_BY_DRAW                            ? DETAIL_COUNTS
                                                                                : DETAIL_TIME;
}

void
capture_push_pass(struct capture *capture, enum group_kind kind, const char *name,
                  size_t max_length)
{
   struct passes *passes = &capture->passes;
   uint32_t depth = passes->groups.count;

   if (depth == MAX_PASS_DEPTH || passes->num_too_deep[kind] ||
       !array_reserve(&passes->groups, 1)) {
      passes->num_too_deep[kind]++;
      session_get()->num_dropped++;
      return;
   }

   segments_before_group(capture, true);

   struct open_group *group = &passes->groups.items[passes->groups.count++];
   struct stretch *stretch = &group->stretch;
   text_append(group->name, name, MIN2(max_length, MAX_PASS_NAME_LENGTH));
   group->kind = kind;
   group->process = session_process;
   stretch->depth = depth;
   stretch->number = passes->count++;

   bool is_wanted = window_wants(fast_clock_now(&capture->stretches.clock));
   windows_lock();
   stretch->window = is_wanted ? attribution_window_of(capture) : NULL;
   stretch->frame = stretch->window ? stretch->window->frame : 0;
   windows_unlock();
   stretch_begin(&capture->stretches, stretch, detail_of_group(capture));
}

static void
write_pass(struct capture *capture, struct stretch *stretch, enum pass_kind kind, const char *name)
{
   if (capture->segments.probe == PROBE_BY_DRAW && kind == PASS_NAMED)
      stretch->gpu_time = 0;
   stretch_write(capture, stretch, MESSAGE_PASS, &(struct interval_message){.kind = kind},
                 (const char *[]){name, NULL});
}

void
capture_pop_pass(struct capture *capture, enum group_kind kind)
{
   struct passes *passes = &capture->passes;
   uint32_t above = passes->groups.count;

   if (passes->num_too_deep[kind]) {
      passes->num_too_deep[kind]--;
      return;
   }
   while (above && passes->groups.items[above - 1].kind != kind)
      above--;
   if (!above)
      return;

   segments_before_group(capture, false);

   struct open_group *group = &passes->groups.items[above - 1];
   stretch_end(&capture->stretches, &group->stretch);
   if (group->stretch.window && group->process == session_process)
      write_pass(capture, &group->stretch, PASS_NAMED, group->name);
   else
      stretch_discard(&group->stretch);
   memmove(group, group + 1, (passes->groups.count-- - above) * sizeof(*group));
}

const char *
passes_group_in(const struct passes *passes, const struct window *window, uint64_t frame)
{
   const struct open_group *group =
      passes->groups.count ? &passes->groups.items[passes->groups.count - 1] : NULL;

   return group && group->stretch.window == window && group->stretch.frame == frame ? group->name
                                                                                    : NULL;
}

void
passes_begin_automatic(struct capture *capture, const char *name)
{
   struct passes *passes = &capture->passes;
   const struct segments *segments = &capture->segments;

   passes->automatic = (struct automatic_pass){{.window = segments->window,
                                                .frame = segments->frame,
                                                .number = passes->count++,
                                                .depth = passes->groups.count},
                                               name};
   stretch_begin(&capture->stretches, &passes->automatic.stretch,
                 segments->probe == PROBE_BY_PROGRAM ? DETAIL_TIME : DETAIL_COUNTS);
}

void
passes_end_automatic(struct capture *capture)
{
   struct passes *passes = &capture->passes;
   struct automatic_pass *pass = &passes->automatic;
   struct stretch *stretch = &pass->stretch;

   if (!stretch->window)
      return;

   stretch_end(&capture->stretches, stretch);

   /* What the program does after the pass's last command is no part of it. */
   if (capture->segments.probe)
      stretch->added_time = stretch->end - stretch->start - pass->cpu_time;

   if (capture->segments.probe == PROBE_BY_PROGRAM) {
      write_pass(capture, stretch, PASS_AUTOMATIC, pass->name);
      return;
   }

   stretch->gpu_time = 0;
   if (passes->held.count < MAX_HELD && array_push(&passes->held, *pass))
      *stretch = (struct stretch){0};
   else
      stretch_discard(stretch);
}

void
passes_release_held(struct capture *capture)
{
   struct passes *passes = &capture->passes;
   const struct window *window = NULL;
   uint64_t open_frame = 0, slow_frame = 0;
   uint32_t num_kept = 0;

   array_foreach (pass, &passes->held) {
      struct stretch *stretch = &pass->stretch;

      if (stretch->window != window) {
         windows_lock();
         window = stretch->window;
         open_frame = window->frame;
         slow_frame = window->probes.last_slow_frame;
         windows_unlock();
      }

      if (capture->stretches.has_users_counters ||
          (slow_frame >= stretch->frame && slow_frame <= stretch->frame + FRAMES_IN_FLIGHT))
         write_pass(capture, stretch, PASS_AUTOMATIC, pass->name);
      else if (open_frame > stretch->frame + FRAMES_IN_FLIGHT)
         stretch_discard(stretch);
      else
         passes->held.items[num_kept++] = *pass;
   }
   passes->held.count = num_kept;
}
