/* SPDX-License-Identifier: MIT */

/* The HTML page is fixed but for one block of JSON, from which its script builds everything. */
#include "command/report/page/page.h"
#include "command/report/report.h"
#include "command/support/fail.h"

struct numbers {
   uint32_t count;
   json_t *array;
};

static json_t *
json_numbers(const double *numbers, uint32_t count)
{
   json_t *array = must_allocate(json_array());

   for (uint32_t i = 0; i < count; i++)
      json_array_append_new(array, json_number(numbers[i]));
   return array;
}

static json_t *
json_point(const struct timeline *timeline, const struct point *point)
{
   const struct frame *frame = &point->slowest;
   bool is_thinned = timeline->frames_per_point > 1;

   return json_pack("[o I I o o o o o]", json_integer(frame->id.number),
 (json_int_t)point->context, (json_int_t)frame->id.number,
                    json_number(frame->time), json_number(frame->duration),
                    json_numbers(frame->values, timeline->num_counters),
                    json_number(round(point->total_duration / (double)point->num_frames)),
                    is_thinned ? json_numbers(point->peaks, timeline->num_counters) : json_null());
}

static void
take_values(void *data, const struct frame *frame)
{
   struct numbers *values = data;

   values->array = json_numbers(frame->values, values->count);
}

/* A stutter need not be the slowest frame of its point, so it brings its own values. */
static void
complete_stutters(const struct report *report, json_t *list)
{
   for (size_t i = 0; i < json_array_size(list); i++) {
      const struct sample *frame = &report->findings.stutters.list.items[i].frame;
      struct numbers values = {report->reader->counters.count};

      frames_visit_one(report->reader, frame->id, take_values, &values);
      json_object_set_new(json_array_get(list, i), "position", json_integer(frame->id.number));
      json_object_set_new(json_array_get(list, i), "values", values.array);
   }
}

/* Without a '<', no name can end the script element or open a comment in it. */
static int
put_escaped(const char *text, size_t length, void *unused)
{
   for (size_t i = 0; i < length; i++) {
      if (text[i] == '<')
         fputs("\\u003c", stdout);
      else
         putchar_unlocked(text[i]);
   }
   return 0;
}

void
report_print_page(const struct report *report, const struct timeline *timeline, json_t *json)
{
   json_t *counters = json_array(), *points = json_array();

   array_foreach (counter, &report->reader->counters)
      json_array_append_new(counters,
                            json_pack("{so so so}", "name", json_text(counter->name), "group",
                                      json_text(counter->group), "unit", json_text(counter->unit)));
   array_foreach (point, &timeline->points)
      json_array_append_new(points, must_allocate(json_point(timeline, point)));
   complete_stutters(report, json_object_get(json, "stutters"));
   json_object_set_new(json, "counters", counters);
   json_object_set_new(json, "frames_per_point", json_number((double)timeline->frames_per_point));
   json_object_set_new(json, "points", points);

   fputs(page_before_data, stdout);
   must_succeed(json_dump_callback(json, put_escaped, NULL,
                                   JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(7)) == 0);
   fputs(page_after_data, stdout);
   json_decref(json);
}
