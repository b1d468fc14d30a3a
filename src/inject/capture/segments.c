/* SPDX-License-Identifier: MIT */
#include "inject/capture/segments.h"

#include <string.h>

#include "inject/capture/attribution.h"
#include "util/clock.h"
#include "util/quirks.h"
#include "util/text.h"

/* Past this many segments in a frame, it is cut only between passes. */
#define MAX_SEGMENTS 4096
#define MAX_SEGMENTS_ON_TILER 128

/* A probe by draw times about as many single draws as make the frame twice as long. */
#define CUT_TIME_NS (100 * NS_PER_US)
#define MIN_SINGLE_DRAWS 64
#define MAX_SINGLE_DRAWS 2048
#define SINGLE_DRAWS_ON_TILER 16

/* The most that we take a cut to cost out of our sight. */
#define MAX_CUT_TIME_NS (500 * NS_PER_US)

/* Passes are counted in every frame if they are few, or this far apart on average. */
#define FEW_PASSES 16
#define MIN_PASS_TIME_NS (500 * NS_PER_US)

void
segments_finish(struct segments *segments)
{
   stretch_discard(&segments->open.stretch);
   name_cache_clear(&segments->pass_names);
   name_cache_clear(&segments->program_names);
}

static uint64_t
now(struct capture *capture)
{
   return fast_clock_now(&capture->stretches.clock);
}

static uint64_t
time_finish(struct capture *capture)
{
   uint64_t start = now(capture);

   capture->source.ops->finish(capture->source.data);
   return now(capture) - start;
}

/* Waits for a software renderer. Returns how much of that was a hitch of the program's. */
static uint64_t
wait_for_renderer(struct capture *capture)
{
   struct segments *segments = &capture->segments;
   uint64_t hitch = 0;

   if (!capture->stretches.is_waited_for || segments->queue == QUEUE_EMPTY)
      return 0;

   uint64_t wait = time_finish(capture);
   if (segments->queue == QUEUE_UNKNOWN) {
      segments->empty_wait = time_finish(capture);

      uint64_t again = time_finish(capture);
      segments->empty_wait = MIN2(segments->empty_wait, again);
   } else {
      wait -= MIN2(wait, segments->empty_wait);
      hitch = wait - MIN2(wait, segments->longest_due_wait);
      capture->stretches.totals.gpu_time += wait;
   }
   segments->wait_time += wait;
   segments->queue = QUEUE_EMPTY;
   return hitch;
}

/* Counts the time since `start` as added by the probe. */
static void
count_added_time(struct capture *capture, uint64_t start, uint64_t hitch)
{
   uint64_t time = now(capture) - start;

   capture->stretches.totals.added_time += time;
   capture->segments.added_time += time - MIN2(time, hitch);
   capture->segments.hitch_time += hitch;
}

/* Without the probe, the program would have met a hitch in its next wait, or else in its swap. */
static void
hand_over_hitch(struct capture *capture, enum tally tally)
{
   uint64_t *total = &capture->live.record->tallies[tally];

   __atomic_store_n(total, *total + capture->segments.hitch_time, __ATOMIC_RELAXED);
   if (tally == TALLY_GPU_WAIT_TIME)
      capture->segments.wait_time -=
         MIN2(capture->segments.wait_time, capture->segments.hitch_time);
   capture->segments.hitch_time = 0;
}

/* Rendering that the program waited for would otherwise be in no segment. */
void
capture_before_wait(struct capture *capture, bool is_wait)
{
   if (capture->segments.queue == QUEUE_HAS_WORK) {
      uint64_t start = now(capture);

      count_added_time(capture, start, wait_for_renderer(capture));
   }
   if (is_wait)
      hand_over_hitch(capture, TALLY_GPU_WAIT_TIME);
}

static uint64_t
draws_in_frame(const struct capture *capture)
{
   return capture_work_done(capture) - capture->segments.work_before_frame;
}

/* Returns as wait_for_renderer() does. */
static uint64_t
end_segment(struct capture *capture)
{
   struct segments *segments = &capture->segments;
   struct stretch *stretch = &segments->open.stretch;
   uint64_t hitch = wait_for_renderer(capture);

   if (!stretch->window)
      return hitch;

   stretch_end(&capture->stretches, stretch);
   stretch->added_time = stretch->end - stretch->start - segments->open.call_time;
   segments->has_long_segments |= draws_in_frame(capture) > segments->open.first_draw + 1;
   stretch_write(capture, stretch, MESSAGE_SEGMENT,
                 &(struct interval_message){.first_draw = segments->open.first_draw},
                 (const char *[]){segments->open.pass,
                                  segments->open.program ? segments->open.program : "", NULL});
   return hitch;
}

static void
begin_segment(struct capture *capture, const struct command *command, const char *pass)
{
   struct segments *segments = &capture->segments;

   text_append(segments->open.pass, pass, MAX_PASS_NAME_LENGTH);
   segments->open.program =
      command->program_key
         ? name_cache_get(&segments->program_names, command->program_key,
                          capture->source.ops->name_program, capture->source.data, command)
         : NULL;
   segments->open.program_key = command->program_key;
   segments->open.first_draw = draws_in_frame(capture);
   segments->open.call_time = 0;
   segments->open.stretch = (struct stretch){
      .window = segments->window, .frame = segments->frame, .number = segments->count++};
   segments->num_segments++;
   stretch_begin(&capture->stretches, &segments->open.stretch, DETAIL_SEGMENT);
}

static bool
needs_new_segment(struct capture *capture, const struct command *command)
{
   struct segments *segments = &capture->segments;
   unsigned most = capture->quirks & QUIRK_QUERY_SPLITS_PASS ? MAX_SEGMENTS_ON_TILER : MAX_SEGMENTS;

   if (!segments->open.stretch.window)
      return true;

   /* The draw that follows the single ones must not join the last of them. */
   if (segments->probe == PROBE_BY_DRAW && command->program_key &&
       draws_in_frame(capture) - segments->first_single_draw <= segments->num_single_draws)
      return true;
   if (command->program_key == segments->open.program_key)
      return false;

   if (segments->num_segments >= most)
      segments->open.program = NULL;
   return segments->num_segments < most;
}

/* The name of the automatic pass that the command begins, or NULL if it carries on the open one. */
static const char *
name_new_pass(struct capture *capture, const struct command *command)
{
   struct segments *segments = &capture->segments;
   const struct automatic_pass *open = &capture->passes.automatic;

   if (open->stretch.window && command->pass_key == segments->pass_key)
      return NULL;

   const char *name = name_cache_get(&segments->pass_names, command->pass_key,
                                     capture->source.ops->name_pass, capture->source.data, command);
   name = name ? name : "(other passes)";
   segments->pass_key = command->pass_key;
   return open->stretch.window && strcmp(name, open->name) == 0 ? NULL : name;
}

void
capture_before_command(struct capture *capture, const struct command *command)
{
   struct segments *segments = &capture->segments;

   if (!segments->window)
      return;

   uint64_t start = segments->probe ? now(capture) : 0, hitch = 0;
   const char *group = passes_group_in(&capture->passes, segments->window, segments->frame);
   const char *new_pass = group ? NULL : name_new_pass(capture, command);
   bool is_new_segment = segments->probe && (new_pass || needs_new_segment(capture, command));

   if (is_new_segment)
      hitch = end_segment(capture);
   if (segments->probe)
      count_added_time(capture, start, hitch);

   start = is_new_segment ? now(capture) : 0;
   if (new_pass) {
      passes_end_automatic(capture);
      passes_begin_automatic(capture, new_pass);
      segments->num_passes++;
      segments->num_automatic_passes++;
   }
   if (is_new_segment) {
      begin_segment(capture, command, group ? group : capture->passes.automatic.name);
      count_added_time(capture, start, 0);
   }
}

void
capture_after_command(struct capture *capture, uint64_t end, uint64_t time, bool has_compiled)
{
   struct segments *segments = &capture->segments;
   struct probe_totals *totals = &capture->stretches.totals;
   _Atomic uint64_t *total =
      has_compiled ? &capture->busy.num_first_draws : &capture->busy.call_time;

   atomic_store_explicit(total, *total + (has_compiled ? 1 : time), memory_order_relaxed);
   if (likely(!segments->probe))
      return;

   struct automatic_pass *pass = &capture->passes.automatic;
   uint64_t added = totals->added_time - pass->stretch.at_start.added_time;
   pass->cpu_time = end - MIN2(end, pass->stretch.start + added);
   segments->open.call_time += time;
   totals->gpu_time += time;
   totals->num_breaks += has_compiled;
   if (capture->stretches.is_waited_for)
      segments->queue = QUEUE_HAS_WORK;
}

static void
end_segment_and_count(struct capture *capture)
{
   uint64_t start = now(capture);

   if (capture->segments.open.stretch.window || capture->segments.queue == QUEUE_HAS_WORK)
      count_added_time(capture, start, end_segment(capture));
}

void
segments_forgo_wait(struct capture *capture)
{
   capture->stretches.totals.num_breaks += capture->segments.queue == QUEUE_HAS_WORK;
   capture->segments.queue = QUEUE_EMPTY;
}

void
segments_let_go(struct capture *capture)
{
   struct segments *segments = &capture->segments;

   segments->window = segments->open.stretch.window = capture->passes.automatic.stretch.window =
      NULL;
   segments->probe = PROBE_NONE;
   segments->queue = QUEUE_UNKNOWN;
   capture->stretches.is_waited_for = false;
   if (capture->source.watch)
      capture->source.watch->wants_targets = capture->source.watch->wants_all = false;
}

void
segments_before_group(struct capture *capture, bool is_push)
{
   struct segments *segments = &capture->segments;

   if (likely(!segments->window))
      return;

   if (segments->probe)
      end_segment_and_count(capture);
   passes_end_automatic(capture);
   segments->num_passes += is_push;
   command_watch_next(capture->source.watch);
}

static void
begin_frame(struct capture *capture)
{
   struct segments *segments = &capture->segments;

   if (segments->probe == PROBE_BY_DRAW) {
      segments->first_single_draw += segments->num_single_draws;
      if (segments->first_single_draw >= segments->draws_in_probe)
         segments->first_single_draw = 0;
      segments->num_single_draws =
         capture->quirks & QUIRK_QUERY_SPLITS_PASS
            ? SINGLE_DRAWS_ON_TILER
            : MIN2(MAX2(segments->usual_duration / CUT_TIME_NS, MIN_SINGLE_DRAWS),
                   MAX_SINGLE_DRAWS);
   }
   if (segments->probe) {
      segments->pass_names.age++;
      segments->program_names.age++;
   }
   if (name_cache_is_crowded(&segments->program_names))
      name_cache_clear(&segments->program_names);
   if (name_cache_is_crowded(&segments->pass_names) && passes_are_idle(&capture->passes))
      name_cache_clear(&segments->pass_names);

   segments->work_before_frame = capture_work_done(capture);
   segments->num_passes = segments->num_automatic_passes = segments->num_segments = 0;
}

void
segments_resume(struct capture *capture)
{
   struct segments *segments = &capture->segments;
   struct command_watch *watch = capture->source.watch;

   if (capture->gpu_time_column < 0 || capture->is_inherited || !watch || segments->window)
      return;

   passes_release_held(capture);

   windows_lock();
   struct window *window = attribution_window_of(capture);
   bool is_followed = window && window->is_recorded && window->thread == capture->thread &&
                      (window->probes.kind || segments->has_several_passes);
   if (!is_followed) {
      windows_unlock();
      return;
   }

   const struct probes probes = window->probes;
   bool is_new_frame = window->frame != segments->frame || window != segments->last_window;
   segments->frame = window->frame;
   windows_unlock();

   segments->last_window = segments->window = window;
   segments->probe = probes.kind;
   segments->usual_duration = probes.usual_duration;
   segments->longest_due_wait =
      probes.last_gpu_time ? 2 * MAX2(probes.last_gpu_time, probes.usual_duration) : UINT64_MAX;
   if (is_new_frame)
      begin_frame(capture);

   capture->stretches.is_waited_for = probes.kind && capture->quirks & QUIRK_SOFTWARE;
   capture->stretches.totals.num_breaks++;
   watch->wants_targets = true;
   watch->wants_all = probes.kind != PROBE_NONE;
   command_watch_next(watch);
}

static void
conclude_probe(struct capture *capture)
{
   struct segments *segments = &capture->segments;
   struct probes *probes = &segments->window->probes;

   hand_over_hitch(capture, TALLY_SWAP_TIME);
   windows_lock();
   windows_add_probe_time(segments->added_time);
   probes->gpu_time += segments->wait_time;
   probes->allowance = MAX2(probes->allowance, segments->num_segments * MAX_CUT_TIME_NS);
   probes->has_long_segments |= segments->has_long_segments;
   windows_unlock();

   segments->added_time = segments->wait_time = 0;
   segments->has_long_segments = false;
   segments->draws_in_probe = draws_in_frame(capture);
   segments->has_several_passes = segments->num_automatic_passes && segments->num_passes > 1;
}

/* An automatic pass ends where a group begins, which may be inside a render pass. */
static bool
is_counting_harmful(const struct capture *capture)
{
   const struct segments *segments = &capture->segments;

   return segments->num_automatic_passes >
             MAX2(segments->usual_duration / MIN_PASS_TIME_NS, FEW_PASSES) ||
          (capture->quirks & QUIRK_QUERY_SPLITS_PASS &&
           segments->num_passes != segments->num_automatic_passes);
}

void
segments_pause(struct capture *capture)
{
   struct segments *segments = &capture->segments;

   if (!segments->window)
      return;

   if (segments->probe)
      end_segment_and_count(capture);
   passes_end_automatic(capture);
   if (segments->probe)
      conclude_probe(capture);
   if (is_counting_harmful(capture))
      segments->has_several_passes = false;

   segments_let_go(capture);
}
