/* SPDX-License-Identifier: MIT */
#include "inject/capture/capture.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "inject/capture/collectors.h"
#include "inject/capture/columns.h"
#include "util/fast_clock.h"

/* Deeper passes are dropped and counted. KHR_debug promises no more. */
#define MAX_PASS_DEPTH 64

struct open_interval {
   bool is_recorded; /* it began in the time that the user asked for */
   struct interval *interval;
   uint64_t start;
};

struct open_pass {
   struct open_interval open;
   enum pass_kind kind;
   uint64_t number;
   uint64_t frame;
   uint8_t depth;
   char name[MAX_PASS_NAME_LENGTH + 1];
};

struct capture {
   struct catalog *catalog;
   const struct request *request;
   struct session *session;
   struct stream stream;
   struct fast_clock clock;
   const char *strings[CONTEXT_STRING_COUNT];

   /* What the stream has been told. */
   bool context_is_described;
   uint32_t num_columns_described;
   int32_t thread; /* 0 until it is described */
   pthread_t thread_handle;

   struct series frames;
   struct open_interval frame;
   uint64_t frame_number;
   bool is_counted_as_frameless;
   unsigned num_collectors; /* when the columns were chosen */

   struct series passes;
   ARRAY(struct open_pass) open_passes;
   unsigned num_too_deep[PASS_KIND_COUNT];
   uint64_t num_passes;
};

static bool
describe_column(struct capture *capture, struct counter_id id)
{
   struct glperfmon_query_info info;

   catalog_describe(capture->catalog, id, &info);

   const char *strings[COUNTER_STRING_COUNT] = {
      [COUNTER_NAME] = info.name,
      [COUNTER_GROUP] = capture->catalog->groups.items[id.group].info.name,
      [COUNTER_UNIT] = info.unit,
      [COUNTER_DESCRIPTION] = info.description,
   };
   struct description fields = {.value_type = info.type, .result_type = info.result_type};
   return stream_describe(&capture->stream, MESSAGE_COUNTER, &fields, strings,
                          COUNTER_STRING_COUNT);
}

/* Tells the command whatever it does not know yet. If that fails, no interval may be written. */
static bool
describe(struct capture *capture)
{
   struct stream *stream = &capture->stream;

   if (unlikely(!stream_is_open(stream))) {
      capture->context_is_described = false;
      capture->num_columns_described = capture->thread = 0;
      if (!stream_open(stream))
         return false;
   }
   if (unlikely(!capture->context_is_described) &&
       !(capture->context_is_described =
            stream_describe(stream, MESSAGE_CONTEXT, &(struct description){0}, capture->strings,
                            CONTEXT_STRING_COUNT)))
      return false;

   for (; capture->num_columns_described < capture->frames.columns.count;
        capture->num_columns_described++) {
      if (!describe_column(capture, capture->frames.columns.items[capture->num_columns_described]))
         return false;
   }
   if (unlikely(!capture->thread))
      capture->thread = stream_describe_thread(stream);
   return true;
}

static struct open_interval
open_interval(struct capture *capture, struct series *series, uint64_t now)
{
   bool is_recorded = now >= capture->request->start_time && now < capture->request->stop_time &&
                      !session_has_stopped(capture->session);

   return (struct open_interval){is_recorded, is_recorded ? series_take(series) : NULL, now};
}

static void
choose_columns(struct capture *capture)
{
   capture->num_collectors = collectors_count();
   choose_frame_columns(&capture->frames);
}

static bool
make_way(void *data, const struct glperfmon_backend *backend)
{
   struct capture *capture = data;

   return capture->frame.interval && interval_yield(capture->frame.interval, backend);
}

struct capture *
capture_create(struct catalog *catalog, const char *const strings[CONTEXT_STRING_COUNT])
{
   struct capture *capture = malloc(sizeof(*capture));

   if (!capture)
      return NULL;

   *capture = (struct capture){
      .catalog = catalog,
      .request = session_request(),
      .session = session_get(),
      .thread_handle = pthread_self(),
      .frames = {catalog, MESSAGE_FRAME_VALUES},
      .passes = {catalog, MESSAGE_PASS_VALUES},
   };
   memcpy(capture->strings, strings, sizeof(capture->strings));
   catalog->make_way = make_way;
   catalog->make_way_data = capture;

   choose_columns(capture);
   choose_pass_columns(&capture->passes, &capture->frames);
   describe(capture);

   capture->frame = open_interval(capture, &capture->frames, fast_clock_now(&capture->clock));
   if (capture->frame.interval)
      interval_begin(capture->frame.interval, STAGE_ALL, NULL);
   return capture;
}

void
capture_destroy(struct capture *capture)
{
   if (!capture)
      return;

   series_recycle(&capture->frames, capture->frame.interval);
   array_foreach (pass, &capture->open_passes)
      series_recycle(&capture->passes, pass->open.interval);
   series_finish(&capture->frames);
   series_finish(&capture->passes);
   stream_close(&capture->stream);
   free(capture->open_passes.items);
   free(capture);
}

void
capture_bind(struct capture *capture)
{
   /* A new thread can have the handle of one that has ended, but not its thread-local storage. */
   static _Thread_local bool has_bound_before;

   if (!has_bound_before || !pthread_equal(capture->thread_handle, pthread_self()))
      capture->thread = 0;
   has_bound_before = true;
   capture->thread_handle = pthread_self();
}

void
capture_note_work(struct capture *capture)
{
   if (unlikely(capture->frame_number == 0) && !capture->is_counted_as_frameless) {
      capture->is_counted_as_frameless = true;
      capture->session->num_frameless++;
   }
}

void
capture_collect(struct capture *capture)
{
   series_collect(&capture->frames, &capture->stream);
   series_collect(&capture->passes, &capture->stream);
}

/* A swap submits what is queued, so ending the GPU's part before it has the frame's last timestamp
 * follow its last draw, and not the next frame's first. */
void
capture_before_boundary(struct capture *capture, enum frame_boundary boundary)
{
   if (boundary == capture->request->frame_on && capture->frame.interval)
      interval_end(capture->frame.interval, STAGE_QUEUED);
}

static void
write_interval(struct capture *capture, struct series *series, enum message_type type,
               struct interval_message *fields, const char *name, struct open_interval open,
               enum stage stage)
{
   if (open.is_recorded && describe(capture)) {
      fields->start = open.start;
      fields->thread = capture->thread;
      series_write(series, &capture->stream, type, fields, name, open.interval, stage);
   } else {
      series_recycle(series, open.interval);
   }
}

void
capture_after_boundary(struct capture *capture, enum frame_boundary boundary)
{
   if (boundary != capture->request->frame_on)
      return;

   struct open_interval ended = capture->frame;
   struct interval_message fields = {.number = capture->frame_number++,
                                     .end = fast_clock_now(&capture->clock)};

   if (unlikely(fields.number == 0) && capture->is_counted_as_frameless)
      capture->session->num_frameless--;
   if (ended.interval)
      interval_end(ended.interval, STAGE_PROMPT);
   if (unlikely(catalog_has_grown(capture->catalog) ||
                capture->num_collectors != collectors_count()))
      choose_columns(capture);

   capture->frame = open_interval(capture, &capture->frames, fields.end);
   if (capture->frame.interval)
      interval_begin(capture->frame.interval, STAGE_PROMPT, ended.interval);

   /* Polling comes before the next frame's queries, which it would otherwise flush. */
   capture_collect(capture);
   write_interval(capture, &capture->frames, MESSAGE_FRAME, &fields, NULL, ended,
                  capture->frames.oldest ? STAGE_PROMPT : STAGE_ALL);
   if (capture->frame.interval)
      interval_begin(capture->frame.interval, STAGE_QUEUED, NULL);
}

void
capture_push_pass(struct capture *capture, enum pass_kind kind, const char *name, size_t max_length)
{
   uint32_t depth = capture->open_passes.count;

   if (depth == MAX_PASS_DEPTH || capture->num_too_deep[kind] ||
       !array_reserve(&capture->open_passes, 1)) {
      capture->num_too_deep[kind]++;
      capture->session->num_dropped++;
      return;
   }

   struct open_pass *pass = &capture->open_passes.items[capture->open_passes.count++];
   name = name ? name : "";
   *(char *)mempcpy(pass->name, name, strnlen(name, MIN2(max_length, MAX_PASS_NAME_LENGTH))) = '\0';
   pass->kind = kind;
   pass->depth = depth;
   pass->number = capture->num_passes++;
   pass->frame = capture->frame_number;
   pass->open = open_interval(capture, &capture->passes, fast_clock_now(&capture->clock));
   if (pass->open.interval)
      interval_begin(pass->open.interval, STAGE_ALL, NULL);
}

void
capture_pop_pass(struct capture *capture, enum pass_kind kind)
{
   uint32_t above = capture->open_passes.count;

   if (capture->num_too_deep[kind]) {
      capture->num_too_deep[kind]--;
      return;
   }
   while (above && capture->open_passes.items[above - 1].kind != kind)
      above--;
   if (!above)
      return;

   struct open_pass *pass = &capture->open_passes.items[above - 1];
   if (pass->open.interval)
      interval_end(pass->open.interval, STAGE_ALL);

   struct interval_message fields = {.number = pass->number,
                                     .frame = pass->frame,
                                     .depth = pass->depth,
                                     .end = fast_clock_now(&capture->clock)};
   write_interval(capture, &capture->passes, MESSAGE_PASS, &fields, pass->name, pass->open,
                  STAGE_PROMPT);
   memmove(pass, pass + 1, (capture->open_passes.count-- - above) * sizeof(*pass));
}
