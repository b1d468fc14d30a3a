/* SPDX-License-Identifier: MIT */
#include "command/top/latest.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

#include "command/analysis/range.h"
#include "command/output/quantity.h"
#include "command/recording/marks.h"
#include "command/report/report.h"
#include "command/support/fail.h"
#include "util/clock.h"

/* The figures are of this long a time, within these numbers of frames. */
#define STRETCH_NS ((int64_t)(5 * NS_PER_S))
#define MIN_FRAMES 128
#define MAX_FRAMES 600

/* Above MAX_FRAMES we read on, up to this many, so that no stutter falls between two updates. */
#define MAX_FRAMES_TO_CATCH_UP 20000

/* A stutter is told by its neighbours, so an earlier update knew better about the first frames. */
#define EDGE_FRAMES 48

#define MAX_STUTTERS 50

static const struct {
   const char *pattern, *label; /* with no label, the counter's name serves */
} gauges[] = {
   {"gpu-load", "load"},    {"shader-clock", "clock"}, {"memory-clock", "memory clock"},
   {"vram-usage", "VRAM"},  {"gpu-temperature", ""},   {"gpu-power", ""},
   {"engine-*-time", NULL}, {"memory-*", NULL},
};

struct gauge_sums {
   struct latest *latest;
   uint32_t num_counters;
   bool wanted[MAX_COLUMNS];
   struct {
      double sum, count, duration, last;
   } of[MAX_COLUMNS];
};

static int
find_gauge(const char *name)
{
   for (size_t i = 0; i < ARRAY_SIZE(gauges); i++) {
      if (fnmatch(gauges[i].pattern, name, 0) == 0)
         return (int)i;
   }
   return -1;
}

static void
add_frame(void *data, const struct frame *frame)
{
   struct gauge_sums *sums = data;

   if (frame_is_startup(frame->id.number))
      return;
   must_succeed(array_push(&sums->latest->durations, frame->duration));
   for (uint32_t i = 0; i < sums->num_counters; i++) {
      if (!isnan(frame->values[i])) {
         sums->of[i].sum += frame->values[i];
         sums->of[i].count++;
         sums->of[i].duration += frame->duration;
         sums->of[i].last = frame->values[i];
      }
   }
}

static void
describe_gauge(struct latest *latest, const struct recorded_counter *counter, const char *label,
               double value, const char *unit)
{
   size_t length = strlen(latest->gauges);

   /* The kernel names many engines and regions that a program never uses. */
   if (label || value > 0)
      snprintf(latest->gauges + length, sizeof(latest->gauges) - length, "%s%s%s%s",
               length ? ", " : "", label ? label : counter->name, !label || label[0] ? " " : "",
               quantity(value, unit).text);
}

static void
read_frames(struct latest *latest, const struct reader *reader)
{
   struct gauge_sums sums = {latest, reader->counters.count};

   for (uint32_t i = 0; i < reader->counters.count; i++)
      sums.wanted[i] = find_gauge(reader->counters.items[i].name) >= 0;
   frames_visit(reader, (struct frame_query){reader->range.window, sums.wanted}, add_frame, &sums);

   for (int gauge = 0; gauge < (int)ARRAY_SIZE(gauges); gauge++) {
      for (uint32_t i = 0; i < reader->counters.count; i++) {
         const struct recorded_counter *counter = &reader->counters.items[i];
         const char *label = gauges[gauge].label;

         if (!sums.of[i].count || find_gauge(counter->name) != gauge)
            continue;
         if (counter->is_cumulative)
            describe_gauge(latest, counter, label, 100 * sums.of[i].sum / sums.of[i].duration, "%");
         else if (strcmp(counter->unit, "bytes") == 0)
            describe_gauge(latest, counter, label, sums.of[i].last, counter->unit);
         else
            describe_gauge(latest, counter, label, sums.of[i].sum / sums.of[i].count,
                           counter->unit);
      }
   }
}

static int64_t
read_last(const struct reader *reader, const char *column, int64_t window)
{
   return reader_integer(
      reader, "SELECT %s FROM frames f WHERE f.window = %lld ORDER BY frame DESC LIMIT 1", column,
      (long long)window);
}

/* The busiest window of the last seconds, or else of all the time. 0 if there is none yet. */
static int64_t
find_window(struct reader *reader, struct window_choice choice)
{
   int64_t end =
      reader_integer(reader, "SELECT max((SELECT time FROM frames f WHERE f.window = w.id"
                             " ORDER BY frame DESC LIMIT 1)) FROM windows w");

   reader->range = (struct range){true, end - STRETCH_NS, NO_END};
   int64_t window = windows_find_main(reader, choice);
   reader->range = (struct range){0};
   return window ? window : windows_find_main(reader, choice);
}

static void
choose_frames(struct latest *latest, struct reader *reader, struct frame_id last)
{
   reader->range = (struct range){true, latest->last_frame_end - STRETCH_NS, NO_END};

   int64_t count = last.number + 1 - range_frames(reader, last.window).first;
   count = MIN2(MAX2(count, MIN_FRAMES), MAX_FRAMES);
   if (last.window == latest->last_frame.window) {
      int64_t num_new = last.number - latest->last_frame.number;

      count = MAX2(count, MIN2(num_new + 2 * (int64_t)EDGE_FRAMES, MAX_FRAMES_TO_CATCH_UP));
   }
   range_set_frames(reader, last.window,
                    (struct frame_numbers){MAX2(last.number + 1 - count, 0), NO_END});
}

static json_int_t
frame_of(const json_t *stutter)
{
   return json_integer_value(json_object_get(stutter, "frame"));
}

static void
keep_stutter(json_t *list, json_t *stutter)
{
   size_t place = 0;

   while (place < json_array_size(list) &&
          frame_of(json_array_get(list, place)) > frame_of(stutter))
      place++;
   json_array_insert(list, place, stutter);
   json_array_remove(list, MAX_STUTTERS);
}

/* The new report's stutters replace the known ones from `first_frame` on. */
static void
merge_stutters(struct latest *latest, int64_t first_frame)
{
   json_t *merged = must_allocate(json_array()), *stutter;
   int64_t last_kept = -1;
   size_t i;

   json_array_foreach(latest->stutters, i, stutter)
   {
      if (frame_of(stutter) < first_frame) {
         keep_stutter(merged, stutter);
         last_kept = MAX2(last_kept, json_integer_value(json_object_get(stutter, "last_frame")));
      }
   }
   json_array_foreach(json_object_get(latest->report, "stutters"), i, stutter)
   {
      if (frame_of(stutter) >= first_frame && frame_of(stutter) > last_kept)
         keep_stutter(merged, stutter);
   }
   json_decref(latest->stutters);
   latest->stutters = merged;
}

static void
keep_ranking(struct latest *latest, struct kept_ranking *kept, const char *key, bool is_same_window)
{
   json_t *list = json_object_get(latest->report, key);

   if (json_array_size(list) || !is_same_window) {
      json_decref(kept->list);
      *kept = (struct kept_ranking){json_incref(list), latest->last_frame_end};
   }
}

static void
analyse(struct latest *latest, struct reader *reader, struct frame_id last)
{
   json_decref(latest->report);
   latest->durations.count = 0;
   latest->gauges[0] = '\0';
   if (!last.window) {
      reader->range = (struct range){true, NO_END, NO_END};
      latest->report = report_json(reader, (struct window_choice){0});
      return;
   }

   latest->last_frame_end = read_last(reader, "time + duration", last.window);
   choose_frames(latest, reader, last);
   latest->report = report_json(reader, latest->choice);
   read_frames(latest, reader);

   int64_t first = reader->range.frames.first;
   bool is_same_window = last.window == latest->last_frame.window;

   merge_stutters(latest, is_same_window && first ? first + EDGE_FRAMES : 0);
   keep_ranking(latest, &latest->passes, "passes", is_same_window);
   keep_ranking(latest, &latest->programs, "programs", is_same_window);
}

void
latest_update(struct latest *latest)
{
   bool was_live = latest->is_live;
   struct reader reader;

   latest->is_live = marks_are_taken(latest->path);
   reader_open(&reader, latest->path);

   uint64_t origin =
      reader_integer(&reader, "SELECT value FROM recording WHERE key = 'monotonic_origin'");
   if (origin != latest->origin)
      latest->last_frame = (struct frame_id){0};
   if (latest->is_live && (!was_live || origin != latest->origin))
      marks_announce_watcher(latest->path);
   latest->origin = origin;

   int64_t window = find_window(&reader, latest->choice);
   const struct frame_id last = {window, read_last(&reader, "frame", window)};
   unsigned num_marks = reader_integer(&reader, "SELECT count(*) FROM marks");

   if (!window || memcmp(&last, &latest->last_frame, sizeof(last)) != 0 ||
       num_marks != latest->num_marks || was_live != latest->is_live)
      analyse(latest, &reader, last);
   latest->last_frame = last;
   latest->num_marks = num_marks;
   latest->now = latest->is_live ? marks_now(&reader) : latest->last_frame_end;
   reader_close(&reader);
}

void
latest_finish(struct latest *latest)
{
   json_decref(latest->report);
   json_decref(latest->stutters);
   json_decref(latest->passes.list);
   json_decref(latest->programs.list);
   free(latest->durations.items);
}
