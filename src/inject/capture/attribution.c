/* SPDX-License-Identifier: MIT */
#include "inject/capture/attribution.h"

#include "inject/capture/columns.h"

struct capture *captures;

static const void *
share_group_of(const struct capture *capture)
{
   const struct glperfmon_gl_info *info = capture->source.catalog->host.gl_info;

   return info ? info->share_group : NULL;
}

/* A context with a drawable of its own and nothing shared is more likely to be a second window that
 * has not yet been swapped. */
static bool
may_work_for(const struct capture *capture, const struct window *window)
{
   return !capture->drawable.handle || share_group_of(capture) == window->share_group;
}

static bool
is_on_helper_thread(const struct capture *capture)
{
   return capture->home && capture->home->state == WINDOW_EXPECTED;
}

struct window *
attribution_window_of(const struct capture *capture)
{
   struct window *own = windows_find(&capture->drawable), *lead = windows_lead();

   if (own || capture->served)
      return own ? own : capture->served;
   return is_on_helper_thread(capture) && may_work_for(capture, lead) ? lead : capture->home;
}

/* Another thread's time in GL calls did not hold the frame up, so it is kept apart. */
static int
background_column(unsigned tally)
{
   int column = columns_find(tally_names[tally]);

   return column >= 0 && columns_get(column)->traits & TRAIT_RUNS_WITH_THE_CLOCK ? column : -1;
}

static void
pass_on_tally(struct live_record *from, struct window *window, unsigned tally, uint64_t count)
{
   window->live.record->tallies[tally] += count;
   from->reported[tally] += count;
}

static uint64_t
unreported(const struct live_record *record, unsigned tally)
{
   return __atomic_load_n(&record->tallies[tally], __ATOMIC_RELAXED) - record->reported[tally];
}

static void
pass_on(struct capture *capture, struct window *window, bool is_background)
{
   struct live_record *record = capture->live.record;
   struct column_value times[TALLY_COUNT];
   unsigned num_times = 0;

   record->window = window->id;
   record->is_recorded = window->is_recorded;

   for (unsigned tally = 0; tally < TALLY_COUNT; tally++) {
      uint64_t count = unreported(record, tally);
      int column = count && is_background ? background_column(tally) : -1;

      if (column < 0) {
         pass_on_tally(record, window, tally, count);
      } else {
         times[num_times++] = (struct column_value){column, {count}};
         record->reported[tally] += count;
      }
   }
   if (num_times)
      window_write_other_work(window, WORK_BACKGROUND, times, num_times);
   capture->is_settled = !capture->is_bound;
}

void
attribution_pass_on(struct capture *capture, struct window *window)
{
   pass_on(capture, window, capture->thread != window->thread);
}

static bool
has_served(const struct capture *capture, const struct window *window)
{
   const struct window *own = windows_find(&capture->drawable);

   if (own)
      return own == window;
   return capture->thread == window->thread ||
          (window == windows_lead() && is_on_helper_thread(capture) &&
           may_work_for(capture, window));
}

void
attribution_gather(struct window *window, struct capture *current)
{
   if (current) {
      struct live_record *record = current->live.record;

      window->share_group = share_group_of(current);

      /* The swap is the window's, even if the context draws to another. */
      pass_on_tally(record, window, TALLY_FRAMES, unreported(record, TALLY_FRAMES));
      pass_on_tally(record, window, TALLY_SWAP_TIME, unreported(record, TALLY_SWAP_TIME));
   }

   for (struct capture *capture = captures; capture; capture = capture->next) {
      if (capture->is_settled || !has_served(capture, window))
         continue;
      attribution_pass_on(capture, window);
      if (capture->thread == window->thread)
         capture->served = window;
      if (drawable_equals(&capture->drawable, &window->drawable) &&
          capture->thread == window->thread && (capture == current || !current))
         window->context = capture->id;
   }
   if (current && !window->context)
      window->context = current->id;
}
