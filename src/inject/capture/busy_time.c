/* SPDX-License-Identifier: MIT */
#include "inject/capture/busy_time.h"

#include "inject/capture/attribution.h"
#include "inject/capture/renderer_threads.h"
#include "util/quirks.h"

#define SHARE_UNIT 1024

/* How long the rasterizer takes for each SHARE_UNIT of its CPU time, as probes have found. Its
 * threads share out the tiles of a large target, while a small one keeps only one of them busy. */
static struct recent shares;

/* The threads did nothing in the last frame, so they stay idle until there is a command. */
static bool is_idle;

struct frame_work {
   struct busy_totals totals;
   unsigned quirks;
   bool is_shared; /* another thread has rendered for another window meanwhile */
};

static uint64_t
tally_of(const struct capture *capture, enum tally tally)
{
   return __atomic_load_n(&capture->live.record->tallies[tally], __ATOMIC_RELAXED);
}

static void
gather(struct capture *capture, const struct window *window, struct frame_work *work)
{
   struct busy_totals *counted = &capture->busy.counted;
   const struct busy_totals now = {
      capture->busy.call_time,
      tally_of(capture, TALLY_GPU_WAIT_TIME),
      capture->busy.num_first_draws + tally_of(capture, TALLY_SHADER_COMPILES) +
         tally_of(capture, TALLY_PROGRAM_LINKS),
   };
   bool is_on_its_thread = capture->thread == window->thread;

   work->quirks |= capture->quirks;
   if (!is_on_its_thread && attribution_window_of(capture) != window) {
      work->is_shared |= capture->is_bound || now.call_time != counted->call_time;
      return;
   }

   work->totals.call_time += now.call_time - counted->call_time;
   work->totals.wait_time += is_on_its_thread ? now.wait_time - counted->wait_time : 0;
   work->totals.num_compiles += now.num_compiles - counted->num_compiles;
   *counted = now;
}

static uint64_t
rasterizer_time(const struct renderer_times *threads, uint64_t probe_wait)
{
   uint64_t sum = threads->rasterizers;

   if (probe_wait && sum && threads->num_rasterizers) {
      uint64_t wait = probe_wait - MIN2(probe_wait, threads->driver);

      recent_add(&shares, MIN2(MAX2(wait, sum / threads->num_rasterizers), sum) * SHARE_UNIT / sum);
   }

   /* It takes no less than its busiest thread does. */
   return MAX2(sum * recent_median(&shares) / SHARE_UNIT, threads->busiest_rasterizer);
}

/* Returns whether it is known. */
static bool
estimate(const struct frame_work *work, uint64_t probe_wait, uint64_t *time)
{
   struct renderer_times threads = {0};
   bool is_in_calls = work->quirks & QUIRK_RENDERS_IN_CALLS;

   if (is_idle && !work->totals.call_time && !work->totals.num_compiles && !work->is_shared) {
      *time = 0;
      return true;
   }

   bool has_threads = renderer_threads_read(&threads) && (threads.num_rasterizers || is_in_calls);
   is_idle = has_threads && !threads.rasterizers && !threads.driver && !work->totals.call_time;

   /* A driver's thread spends its time on compiles too. */
   if (work->is_shared || !(has_threads || probe_wait) ||
       (threads.driver && work->totals.num_compiles))
      return false;

   /* On a loaded machine, the threads take longer than their CPU time, which a wait shows. */
   *time = work->totals.call_time + MAX2(threads.driver + rasterizer_time(&threads, probe_wait),
                                         work->totals.wait_time + probe_wait);
   return true;
}

void
busy_time_end_frame(struct window *window, uint64_t duration, uint64_t probe_wait, bool is_recorded)
{
   struct frame_work work = {0};
   uint64_t time;
   int column = -1;

   for (struct capture *capture = captures; capture; capture = capture->next) {
      if (capture->quirks & QUIRK_SOFTWARE && capture->gpu_time_column >= 0 &&
          !capture->is_inherited) {
         column = capture->gpu_time_column;
         gather(capture, window, &work);
      }
   }

   if (column >= 0 && estimate(&work, probe_wait, &time) && is_recorded) {
      window_write_values(window, MESSAGE_FRAME_VALUES,
                          &(struct interval_message){.num_values = 1, .frame = window->frame - 1},
                          &(struct column_value){column, {MIN2(time, duration)}});
   }
}
