/* SPDX-License-Identifier: MIT */
#include "inject/capture/window.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "inject/capture/columns.h"
#include "inject/capture/spans.h"
#include "inject/capture/tallies.h"
#include "util/clock.h"

static _Thread_local int32_t calling_thread;

/* The host of the context that is current while a window opens its backends. amdgpu asks that
 * context, once, which GPU it is on. */
static const struct glperfmon_host *lent_gl;

int32_t
window_calling_thread(void)
{
   return calling_thread ? calling_thread : (calling_thread = gettid());
}

void
window_forget_calling_thread(void)
{
   calling_thread = 0;
}

bool
window_wants(uint64_t time)
{
   const struct request *request = session_request();

   return time >= request->start_time && time < request->stop_time &&
          !session_has_stopped(session_get());
}

static glperfmon_proc
get_lent_proc(const struct glperfmon_host *host, const char *name)
{
   return lent_gl->get_gl_proc(lent_gl, name);
}

static bool
has_lent_extension(const struct glperfmon_host *host, const char *name)
{
   return lent_gl->has_gl_extension(lent_gl, name);
}

static const uint64_t *
find_tally(const struct glperfmon_host *host, const char *name)
{
   const struct window *window = host->data;

   return tallies_find(window->live.record->tallies, name);
}

static void
choose_columns(struct window *window, const struct glperfmon_host *gl)
{
   struct glperfmon_host *host = &window->catalog.host;

   if ((lent_gl = gl) && gl->get_gl_proc) {
      host->get_gl_proc = get_lent_proc;
      host->has_gl_extension = has_lent_extension;
   }
   choose_window_columns(&window->series);
   host->get_gl_proc = NULL;
   host->has_gl_extension = NULL;
   window->num_columns_seen = columns_count();
   window->can_probe = columns_find("gpu-time") >= 0;
}

static bool
describe_column(struct stream *stream, const struct column *column)
{
   const struct description fields = {.id = column->tally,
                                      .value_type = column->value_type,
                                      .result_type = column->result_type,
                                      .scope = column->scope};

   return stream_describe(stream, MESSAGE_COUNTER, &fields, column->strings, COUNTER_STRING_COUNT);
}

/* Tells the command whatever it does not know yet. If that fails, nothing may be written. */
static bool
describe(struct window *window)
{
   struct stream *stream = &window->stream;

   if (unlikely(!stream_is_open(stream)) && !stream_open(stream))
      return false;

   if (unlikely(!window->is_described)) {
      struct window_message *message = stream_reserve(stream, sizeof(*message));

      if (!message)
         return false;
      *message =
         (struct window_message){{0}, window->id, window->facts.width, window->facts.height};
      stream_commit(stream, MESSAGE_WINDOW, message + 1);
      window->is_described = true;
   }
   for (; window->num_columns_described < columns_count(); window->num_columns_described++) {
      if (!describe_column(stream, columns_get(window->num_columns_described)))
         return false;
   }
   if (unlikely(window->described_thread != window_calling_thread()))
      window->described_thread = stream_describe_thread(stream);
   return true;
}

void
window_write(struct window *window, enum message_type type, const struct interval_message *fields,
             struct interval *interval, const char *const *names)
{
   void *end =
      describe(window) ? interval_fill_message(interval, &window->stream, fields, names) : NULL;

   if (end)
      stream_commit(&window->stream, type, end);
}

void
window_write_values(struct window *window, enum message_type type,
                    const struct interval_message *fields, const struct column_value *values)
{
   size_t size = fields->num_values * sizeof(*values);
   struct interval_message *message =
      describe(window) ? stream_reserve(&window->stream, sizeof(*message) + size) : NULL;

   if (message) {
      *message = *fields;
      stream_commit(&window->stream, type, mempcpy(message->values, values, size));
   }
}

void
window_write_other_work(struct window *window, enum work_kind kind,
                        const struct column_value *values, unsigned count)
{
   const struct interval_message fields = {
      .num_values = count, .kind = kind, .frame = window->frame};

   if (window->is_recorded)
      window_write_values(window, MESSAGE_OTHER_WORK, &fields, values);
}

static void
begin_frame(struct window *window, uint64_t start, const struct interval *previous)
{
   struct live_record *live = window->live.record;

   window->start = start;
   live->is_recorded = window->is_recorded = window_wants(start);
   probes_begin_frame(&window->probes, window->frame, window->can_probe && window->is_recorded);
   window->interval = window->is_recorded ? series_take(&window->series, window->frame) : NULL;
   if (window->interval)
      interval_begin(window->interval, STAGE_ALL, previous);

   memcpy(live->reported, live->tallies, TALLY_COUNT * sizeof(*live->tallies));
   atomic_store_explicit(&live->thread, window->thread, memory_order_relaxed);
   atomic_store_explicit(&live->frame, window->frame, memory_order_relaxed);
   atomic_store_explicit(&live->frame_start, start, memory_order_release);
}

struct window *
window_create(const struct glperfmon_host *gl)
{
   struct window *window = calloc(1, sizeof(*window));

   if (!window || !catalog_init(&window->catalog, columns_window_backends(),
                                &(struct glperfmon_host){.size = sizeof(struct glperfmon_host),
                                                         .data = window,
                                                         .find_tally = find_tally,
                                                         .tally_watchers = &window->watchers,
                                                         .spans = spans_sink(),
                                                         .has_collectors = true})) {
      free(window);
      return NULL;
   }

   window->id = ++session_get()->last_window_id;
   window->thread = window_calling_thread();
   window->series.catalog = &window->catalog;
   live_init(&window->live, window->id, 0);
   choose_columns(window, gl);
   describe(window);

   /* Making the plan takes a while, which must not come between the clock and the counters. */
   series_recycle(&window->series, series_take(&window->series, 0));
   begin_frame(window, clock_now_ns(), NULL);
   return window;
}

void
window_set_state(struct window *window, enum window_state state)
{
   window->state = state;
   window->live.record->is_shown = state == WINDOW_SHOWN;
   window->is_described = false;
}

void
window_park(struct window *window)
{
   if (!window->is_parked && window->thread == window_calling_thread()) {
      catalog_unbind(&window->catalog);
      window->is_parked = true;
   }
}

void
window_follow(struct window *window)
{
   if (likely(!window->is_parked && window->thread == window_calling_thread()))
      return;

   /* Without a reading from the thread that had it, this frame's thread counters are unknown. */
   if (!window->is_parked && window->interval)
      window->interval->unwanted_traits |= TRAIT_OF_THREAD;
   catalog_bind(&window->catalog);
   window->is_parked = false;
   window->thread = window_calling_thread();
   atomic_store_explicit(&window->live.record->thread, window->thread, memory_order_relaxed);
}

/* OpenCL commands may finish frames after the one that enqueued them. */
static void
write_late_values(struct window *window)
{
   for (struct interval *interval; (interval = series_next_ready(&window->series));) {
      const struct interval_message fields = {.frame = interval->frame, .context = window->context};

      if (interval_has_news(interval))
         window_write(window, MESSAGE_FRAME_VALUES, &fields, interval, NULL);
      series_recycle(&window->series, interval);
   }
}

static void
cut(struct window *window, enum message_type type, const struct glperfmon_host *gl)
{
   struct interval_message fields = {
      .kind = WORK_SHUTDOWN,
      .frame = window->frame,
      .start = window->start,
      .thread = type == MESSAGE_FRAME ? window_calling_thread() : window->thread,
      .context = window->context,
   };
   struct interval *ended = window->interval;

   window_follow(window);
   fields.end = ended ? interval_end_and_read_clock(ended) : clock_now_ns();
   if (type == MESSAGE_FRAME) {
      probes_end_frame(&window->probes, window->frame, fields.end - fields.start);
      fields.kind = window->probes.kind;
      fields.probe_time = MIN2(window->probes.added_time, fields.end - fields.start);
   }

   bool was_recorded = window->is_recorded;
   if (unlikely(window->num_columns_seen != columns_count() ||
                catalog_has_grown(&window->catalog)) &&
       type == MESSAGE_FRAME)
      choose_columns(window, gl);
   window->frame += type == MESSAGE_FRAME;
   begin_frame(window, fields.end, ended);

   write_late_values(window);

   bool is_late = ended && !interval_poll(ended, STAGE_ALL);
   if (was_recorded)
      window_write(window, type, &fields, ended, NULL);
   if (is_late && type == MESSAGE_FRAME) {
      ended->frame = fields.frame;
      series_wait_for(&window->series, ended);
   } else {
      series_recycle(&window->series, ended);
   }
}

void
window_end_frame(struct window *window, const struct glperfmon_host *gl)
{
   cut(window, MESSAGE_FRAME, gl);
}

void
window_write_shutdown(struct window *window)
{
   cut(window, MESSAGE_OTHER_WORK, NULL);
}
