/* SPDX-License-Identifier: MIT */
#include <glperfmon/frontend.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utlist.h>

#include "core/inputs.h"
#include "inject/capture/attribution.h"
#include "inject/capture/collectors.h"
#include "inject/capture/columns.h"
#include "inject/capture/pass_turns.h"
#include "inject/capture/renderer_threads.h"
#include "util/clock.h"
#include "util/pattern.h"
#include "util/quirks.h"

/* A context that has ended no frame for this long has its slices cut where it submits work, so that
 * its GPU counts are read although it may never swap. */
#define MAX_TIME_WITHOUT_FRAME_NS (100 * NS_PER_MS)

/* A GPU that takes longer has hung, and the program should still be able to end. */
#define MAX_WAIT_FOR_RESULTS_NS (5 * NS_PER_S)
#define POLL_PERIOD_US 100

/* Where polling blocks, it waits until the GPU must long have finished. */
#define FRAMES_BEFORE_POLL 4
#define TIME_BEFORE_POLL_NS NS_PER_S

/* Two tell a call that recurs from one that only tidies up. */
#define BOUNDARY_CALLS_COUNTED 2

/* Between the two halves of a call that ends a frame. */
static _Thread_local struct {
   struct window *window;
   bool ends_slice;
   uint64_t start; /* of a swap with no context, whose time no hook takes */
} ending;

static const struct glperfmon_host *
host_of(const struct capture *capture)
{
   return capture ? &capture->source.catalog->host : NULL;
}

/* With --frame-on, a context stands in for a window. */
static struct drawable
as_drawable(struct capture *capture)
{
   return (struct drawable){.handle = (uintptr_t)capture};
}

static void
publish_tallies(struct capture *capture)
{
   if (capture->source.published_tallies)
      *capture->source.published_tallies = capture->live.record->tallies;
}

static void
introduce(struct capture *capture)
{
   struct stream stream;

   capture->id = ++session_get()->last_context_id;
   if (stream_open(&stream)) {
      stream_describe(&stream, MESSAGE_CONTEXT, &(struct description){.id = capture->id},
                      capture->source.strings, CONTEXT_STRING_COUNT);
      stream_close(&stream);
   }
   live_init(&capture->live, 0, capture->id);
   publish_tallies(capture);
}

/* The shared records are the parent's. A context that the child goes on using is introduced anew.
 */
static void
start_afresh_in_child(void)
{
   windows_start_afresh();
   for (struct capture *capture = captures; capture; capture = capture->next) {
      capture->live.unshared = (struct live_record){0};
      live_finish(&capture->live);
      publish_tallies(capture);
      capture->id = 0;
      capture->home = capture->served = NULL;
      capture->is_inherited = capture->is_settled = true;
      capture->slices.oldest = NULL;
      for (enum detail i = 0; i < DETAIL_COUNT; i++)
         capture->stretches.series[i].oldest = NULL;
      segments_let_go(capture);
   }
}

static void
pass_calls_on(struct capture *capture)
{
   struct window *window = capture->is_settled ? NULL : attribution_window_of(capture);

   if (window)
      attribution_pass_on(capture, window);
}

static void
write_shutdown(void)
{
   if (!windows_lock_soon())
      return;

   for (struct capture *capture = captures; capture; capture = capture->next)
      pass_calls_on(capture);
   windows_exit();
   windows_unlock();
}

static void
watch_process(void)
{
   atexit(write_shutdown);

   /* A fork does not wait for our lock, under which backends take locks that forks do wait for. */
   pthread_atfork(NULL, NULL, start_afresh_in_child);
}

static void
choose_columns(struct capture *capture)
{
   struct catalog *catalog = capture->source.catalog;
   struct selection needed = {0};

   windows_lock();
   capture->num_collectors = collectors_count();
   capture->gpu_time_column = choose_context_columns(&capture->slices, capture->quirks);
   for (enum detail i = 0; i < DETAIL_COUNT; i++)
      choose_pass_columns(&capture->stretches.series[i], &capture->slices, i);
   windows_unlock();

   /* A formula's inputs count too. */
   inputs_add(catalog, &capture->slices.selection, &needed);
   array_foreach (word, &needed.words)
      capture->measures_gpu |= catalog->groups.items[word->first.group].source->backend->queued;
   selection_finish(&needed);
}

static bool
make_way(void *data, const struct glperfmon_backend *backend)
{
   struct capture *capture = data;
   bool frame_had_it = capture->slice && interval_yield(capture->slice, backend);

   return passes_yield(&capture->passes, backend) || frame_had_it;
}

struct capture *
capture_create(const struct capture_source *source)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;
   struct capture *capture = malloc(sizeof(*capture));

   if (!capture)
      return NULL;

   pthread_once(&once, watch_process);
   *capture = (struct capture){
      .source = *source,
      .quirks = quirks_of_renderer(source->strings[CONTEXT_RENDERER]),
      .is_settled = true,
      .slices = {source->catalog},
   };
   source->catalog->make_way = make_way;
   source->catalog->make_way_data = capture;
   capture->stretches.slices = &capture->slices;
   foreach_pattern (pattern, session_request()->patterns)
      capture->stretches.has_users_counters |= pattern_is_for_passes(pattern);
   for (enum detail i = 0; i < DETAIL_COUNT; i++)
      capture->stretches.series[i].catalog = source->catalog;
   choose_columns(capture);

   windows_lock();
   renderer_threads_forget();
   introduce(capture);
   DL_APPEND(captures, capture);
   windows_unlock();
   return capture;
}

void
capture_destroy(struct capture *capture)
{
   if (!capture)
      return;

   struct drawable itself = as_drawable(capture);
   windows_lock();
   pass_calls_on(capture);
   windows_close(&itself);
   DL_DELETE(captures, capture);
   live_finish(&capture->live);
   windows_unlock();

   series_recycle(&capture->slices, capture->slice);
   series_finish(&capture->slices);
   capture_finish_passes(&capture->passes);
   segments_finish(&capture->segments);
   for (enum detail i = 0; i < DETAIL_COUNT; i++)
      series_finish(&capture->stretches.series[i]);
   free(capture);
}

static void
write_late_values(struct capture *capture, struct series *series, struct interval *interval)
{
   const struct interval_message fields = {
      .number = interval->number, .frame = interval->frame, .context = capture->id};

   if (series == &capture->slices && interval->is_complete)
      capture->live.record->work_read = MAX2(capture->live.record->work_read, interval->work_done);
   if (!interval_has_news(interval))
      return;

   windows_lock();
   window_write(interval->window,
                series == &capture->slices ? MESSAGE_FRAME_VALUES : interval->late_type, &fields,
                interval, NULL);
   windows_unlock();
}

static bool
may_poll(const struct capture *capture, const struct series *series)
{
   const struct interval *oldest = series->oldest;

   return oldest && (!(capture->quirks & QUIRK_POLL_BLOCKS) || series->num_waiting > MAX_WAITING ||
                     oldest->window->live.record->frame >= oldest->frame + FRAMES_BEFORE_POLL ||
                     clock_now_ns() >= oldest->queued_at + TIME_BEFORE_POLL_NS);
}

static void
collect(struct capture *capture, struct series *series, bool is_finished)
{
   for (struct interval *interval;
        (is_finished || may_poll(capture, series)) && (interval = series_next_ready(series));) {
      write_late_values(capture, series, interval);
      series_recycle(series, interval);
   }
}

static void
collect_all(struct capture *capture, bool is_finished)
{
   collect(capture, &capture->slices, is_finished);
   for (enum detail i = 0; i < DETAIL_COUNT; i++)
      collect(capture, &capture->stretches.series[i], is_finished);
}

void
capture_collect(struct capture *capture)
{
   collect_all(capture, false);
}

void
capture_collect_finished(struct capture *capture)
{
   collect_all(capture, true);
}

static bool
is_waiting(const struct capture *capture)
{
   bool is_any = capture->slices.oldest != NULL;

   for (enum detail i = 0; i < DETAIL_COUNT; i++)
      is_any |= capture->stretches.series[i].oldest != NULL;
   return is_any;
}

void
capture_await_values(struct capture *capture, struct series *series, struct interval *interval)
{
   /* A slice that began in another frame would pass for all of this frame's value. */
   if (series == &capture->slices && !series_has_turn(series, interval, interval->frame))
      interval->unwanted_traits |= TRAIT_TAKES_TURNS;

   if (capture->quirks & QUIRK_POLL_BLOCKS)
      interval->queued_at = clock_now_ns();

   write_late_values(capture, series, interval);
   if (interval->is_complete)
      series_recycle(series, interval);
   else
      series_wait_for(series, interval);
   if (unlikely(series->num_waiting > MAX_WAITING))
      collect(capture, series, false);
}

static void
take_slice(struct capture *capture, uint64_t time, uint64_t frame)
{
   capture->slice = window_wants(time) ? series_take(&capture->slices, frame) : NULL;
   if (capture->slice)
      pass_turns_apply(capture->slice, LEVEL_OF_FRAME, &capture->slices, frame);
   capture->work_before_slice = capture_work_done(capture);
   capture->live.record->work_mask = capture->slice && capture->measures_gpu
                                        ? 1u << TALLY_DRAW_CALLS | 1u << TALLY_COMPUTE_CALLS
                                        : 0;
}

static void
begin_slice(struct capture *capture)
{
   windows_lock();
   const struct window *window = attribution_window_of(capture);
   uint64_t frame = window ? window->frame : 0;
   windows_unlock();

   take_slice(capture, clock_now_ns(), frame);
   if (capture->slice)
      interval_begin(capture->slice, STAGE_ALL, NULL);
}

/* Ends the slice in the middle of a frame. */
static void
end_slice(struct capture *capture)
{
   struct interval *slice = capture->slice;

   if (!slice)
      return;

   capture->slice = NULL;
   interval_end(slice, STAGE_ALL);
   interval_poll(slice, STAGE_PROMPT);
   slice->work_done = capture_work_done(capture);

   windows_lock();
   struct window *window = slice->window = attribution_window_of(capture);
   bool is_wanted = window && window->is_recorded;
   if (is_wanted) {
      window->has_earlier_work |= slice->work_done != capture->work_before_slice;
      slice->frame = window->frame;
      slice->unwanted_traits = TRAIT_DOES_NOT_ADD_UP |
                               (capture->thread != window->thread ? TRAIT_RUNS_WITH_THE_CLOCK : 0);
   }
   windows_unlock();

   if (is_wanted)
      capture_await_values(capture, &capture->slices, slice);
   else
      series_recycle(&capture->slices, slice);
}

static void
keep_up_with_new_counters(struct capture *capture)
{
   if (unlikely(catalog_has_grown(capture->source.catalog) ||
                capture->num_collectors != collectors_count()))
      choose_columns(capture);
}

void
capture_bind(struct capture *capture, const struct drawable *drawable)
{
   bool swaps_end_frames = session_request()->frame_on == FRAME_ON_SWAP;

   keep_up_with_new_counters(capture);
   windows_lock();
   if (unlikely(!capture->id))
      introduce(capture);

   /* What it did on another thread must not pass for this thread's. */
   if (capture->thread != window_calling_thread()) {
      pass_calls_on(capture);
      capture->served = NULL;
   }
   capture->thread = window_calling_thread();
   capture->drawable = swaps_end_frames ? *drawable : as_drawable(capture);
   capture->is_bound = true;
   capture->is_settled = false;

   struct window *own = windows_find(&capture->drawable);
   if (own && own->is_parked)
      window_follow(own);
   capture->home =
      own && own->thread == capture->thread ? own : windows_of_thread(host_of(capture));

   const struct window *window = attribution_window_of(capture);
   capture->live.record->window = window ? window->id : 0;
   capture->live.record->is_recorded = window && window->is_recorded;
   windows_unlock();

   if (!capture->slice)
      begin_slice(capture);
   segments_resume(capture);
}

void
capture_unbind(struct capture *capture, bool may_call_gl)
{
   if (may_call_gl) {
      capture_collect(capture);
      if (capture->source.keeps_work_on_release)
         segments_forgo_wait(capture);
      segments_pause(capture);
      end_slice(capture);
   }

   windows_lock();
   struct window *own = windows_find(&capture->drawable);
   capture->is_bound = false;
   if (own)
      attribution_pass_on(capture, own);
   if (own || (own = capture->home))
      window_park(own);
   windows_unlock();
}

bool
capture_has_no_frames(const struct capture *capture)
{
   return clock_now_ns() - capture->last_frame_end > MAX_TIME_WITHOUT_FRAME_NS;
}

void
capture_before_submit(struct capture *capture)
{
   if (capture->measures_gpu && capture->slice &&
       capture_work_done(capture) != capture->work_before_slice && capture_has_no_frames(capture)) {
      collect(capture, &capture->slices, false);
      end_slice(capture);
      begin_slice(capture);
   }
}

void
capture_before_boundary(struct capture *capture, enum frame_boundary boundary,
                        const struct drawable *swapped)
{
   if (capture && unlikely(capture->num_boundary_calls[boundary] < BOUNDARY_CALLS_COUNTED)) {
      capture->num_boundary_calls[boundary]++;
      session_get()->num_boundary_calls[boundary]++;
   }
   if (boundary != session_request()->frame_on) {
      if (capture)
         capture_before_submit(capture);
      return;
   }

   if (capture && unlikely(!capture->id))
      capture_bind(capture, &capture->drawable);

   const struct drawable *drawable = swapped ? swapped : &capture->drawable;
   bool is_current = capture && drawable_equals(&capture->drawable, drawable);

   ending.window = windows_for_swap(drawable, is_current, host_of(capture));
   ending.ends_slice = ending.window && is_current;
   ending.start = capture ? 0 : clock_now_ns();

   if (capture && ending.window)
      segments_pause(capture);

   /* A swap submits what is queued. Ending the GPU's part before it has the frame's last timestamp
    * follow its last draw, and not the next frame's first. */
   if (ending.ends_slice && capture->slice)
      interval_end(capture->slice, STAGE_QUEUED);
   else if (capture && !is_current)
      capture_before_submit(capture);
}

bool
capture_is_ending_frame(void)
{
   return ending.window != NULL;
}

/* The slice ends with the frame, and the next one carries on from it. */
static void
turn_slice_over(struct capture *capture, struct window *window, uint64_t frame, bool is_recorded)
{
   struct interval *ended = capture->slice;

   if (ended) {
      interval_end(ended, STAGE_PROMPT);
      ended->window = window;
      ended->frame = frame;
      ended->work_done = capture_work_done(capture);
   }

   /* A pass that goes on leaves the driver's counters to whoever has the next turn. */
   if (unlikely(capture->stretches.has_users_counters))
      passes_yield(&capture->passes, glperfmon_builtin_backend("driver"));
   take_slice(capture, capture->last_frame_end, frame + 1);
   if (capture->slice)
      interval_begin(capture->slice, STAGE_PROMPT, ended);

   /* Polling comes before the next frame's queries, which it would otherwise flush. */
   capture_collect(capture);
   if (ended && is_recorded) {
      bool must_wait = capture->slices.oldest || capture->quirks & QUIRK_POLL_BLOCKS;

      interval_poll(ended, must_wait ? STAGE_PROMPT : STAGE_ALL);
      capture_await_values(capture, &capture->slices, ended);
   } else {
      series_recycle(&capture->slices, ended);
   }
   if (capture->slice)
      interval_begin(capture->slice, STAGE_QUEUED, NULL);
}

void
capture_after_boundary(struct capture *capture, enum frame_boundary boundary)
{
   struct window *window = ending.window;

   if (!window || boundary != session_request()->frame_on)
      return;

   ending.window = NULL;
   if (capture)
      keep_up_with_new_counters(capture);

   windows_lock();
   uint64_t frame = window->frame, start = window->start;
   uint64_t probe_wait = window->probes.kind == PROBE_BY_PROGRAM ? window->probes.gpu_time : 0;
   bool is_recorded = window->is_recorded;

   /* An average over the last slice alone would pass for the whole frame's. */
   if (window->has_earlier_work && capture && ending.ends_slice && capture->slice)
      capture->slice->unwanted_traits |= TRAIT_IS_AVERAGE;
   window->has_earlier_work = false;

   if (!capture) {
      window->live.record->tallies[TALLY_FRAMES]++;
      window->live.record->tallies[TALLY_SWAP_TIME] += clock_now_ns() - ending.start;
   }
   window_follow(window);
   attribution_gather(window, capture);
   window_end_frame(window, host_of(capture));
   busy_time_end_frame(window, window->start - start, probe_wait, is_recorded);
   windows_note_frame(window);
   if (capture) {
      capture->last_frame_end = window->start;
      capture->live.record->is_recorded = window->is_recorded;
   }
   windows_unlock();

   if (capture && ending.ends_slice)
      turn_slice_over(capture, window, frame, is_recorded);
   if (capture)
      segments_resume(capture);
}

bool
capture_owes_results(const struct capture *capture)
{
   return !capture->is_inherited &&
          (is_waiting(capture) || capture->segments.open.stretch.window ||
           (capture->slice && capture_work_done(capture) != capture->work_before_slice));
}

void
capture_wait_for_results(struct capture *capture)
{
   uint64_t deadline = clock_now_ns() + MAX_WAIT_FOR_RESULTS_NS;
   bool was_measuring = capture->slice != NULL;

   segments_pause(capture);
   end_slice(capture);
   for (capture_collect_finished(capture); is_waiting(capture) && clock_now_ns() < deadline;
        capture_collect_finished(capture))
      usleep(POLL_PERIOD_US);
   if (was_measuring)
      begin_slice(capture);
   if (capture->is_bound)
      segments_resume(capture);
}

void
capture_drawable_has_gone(const struct drawable *drawable)
{
   windows_lock();
   windows_close(drawable);
   windows_unlock();
}

void
capture_thread_has_ended(void)
{
   windows_lock();
   windows_thread_has_ended();
   windows_unlock();
}
