/* SPDX-License-Identifier: MIT */

/* Each number becomes an integer code. A column is its codes less the lowest, plus 1 so that 0 can
 * mean "missing", one byte of significance after another, deflated and in base 64. */
#include "command/report/page/series.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "command/support/fail.h"
#include "util/clock.h"

/* The page gives three digits of a time or a ratio. A frame's time gets four, for a smooth chart.
 */
#define COUNTER_DIGITS 3
#define DURATION_DIGITS 4
#define EXPONENT_BIAS 400

/* Sums and differences of codes must be exact in the page's doubles. */
#define MAX_EXACT 0x1p50

struct coding {
   int digits; /* to round to; 0 keeps whole multiples of `step` */
   double step;
   bool is_delta; /* the codes are the differences between neighbours */
};

static double
rounded_code(double value, int digits)
{
   if (value == 0)
      return 0;

   double exponent = floor(log10(fabs(value))) - (digits - 1);
   return copysign(
      (exponent + EXPONENT_BIAS) * 2 * exp10(digits) + round(fabs(value) / exp10(exponent)), value);
}

static void
encode(double *numbers, uint32_t count, struct coding coding)
{
   double before = 0;

   for (double *number = numbers; number < numbers + count; number++) {
      double code =
         coding.digits ? rounded_code(*number, coding.digits) : round(*number / coding.step);

      *number = fabs(code) < MAX_EXACT ? code - before : NAN;
      if (coding.is_delta && !isnan(*number))
         before = code;
   }
}

static json_t *
json_base64(const unsigned char *bytes, size_t size)
{
   static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
   size_t length = (8 * size + 5) / 6;
   char *text = must_allocate(malloc(length + 1));

   for (size_t i = 0; i < length; i++) {
      size_t byte = 6 * i / 8;
      unsigned pair = bytes[byte] << 8 | (byte + 1 < size ? bytes[byte + 1] : 0);

      text[i] = digits[pair >> (10 - 6 * i % 8) & 63];
   }

   json_t *string = must_allocate(json_stringn_nocheck(text, length));
   free(text);
   return string;
}

/* In noisy numbers, any repeat but a run is chance, and looking for those costs time and bits. */
static json_t *
json_deflated(unsigned char *bytes, size_t size)
{
   z_stream stream = {.next_in = bytes, .avail_in = size};

   must_succeed(deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS, MAX_MEM_LEVEL,
                             Z_RLE) == Z_OK);
   stream.avail_out = deflateBound(&stream, size);
   unsigned char *packed = stream.next_out = must_allocate(malloc(stream.avail_out));
   must_succeed(deflate(&stream, Z_FINISH) == Z_STREAM_END);

   json_t *string = json_base64(packed, stream.total_out);
   deflateEnd(&stream);
   free(packed);
   return string;
}

/* This overwrites the numbers, which may be NULL. */
static json_t *
json_column(double *numbers, uint32_t count, struct coding coding)
{
   double lowest = MAX_EXACT * 2, highest = -lowest;
   size_t width = 1;

   if (!numbers)
      return json_null();

   encode(numbers, count, coding);
   for (uint32_t i = 0; i < count; i++) {
      lowest = numbers[i] < lowest ? numbers[i] : lowest;
      highest = numbers[i] > highest ? numbers[i] : highest;
   }
   while (highest - lowest + 1 >= exp2(8.0 * (double)width))
      width++;

   unsigned char *bytes = must_allocate(malloc(width * count + 1));
   for (uint32_t i = 0; i < count; i++) {
      uint64_t code = isnan(numbers[i]) ? 0 : (uint64_t)(numbers[i] - lowest + 1);

      for (size_t place = 0; place < width; place++)
         bytes[place * count + i] = code >> 8 * place;
   }

   json_t *column = json_pack("{si so sb sI so}", "digits", coding.digits, "step",
                              json_number(coding.step), "delta", coding.is_delta, "lowest",
                              (json_int_t)lowest, "bytes", json_deflated(bytes, width * count));
   free(bytes);
   return must_allocate(column);
}

static json_t *
json_figure(const struct timeline *timeline, uint32_t index, int digits)
{
   const struct timeline_column *column = &timeline->columns[index];
   const struct coding coding = {digits, 1}, of_mean = {digits ? digits : COUNTER_DIGITS};

   return json_pack("{so so so}", "values",
                    json_column(column->values, timeline->num_points, coding), "usual",
                    json_column(column->usual, timeline->num_points, of_mean), "peaks",
                    json_column(column->peaks, timeline->num_points, coding));
}

json_t *
json_series(const struct reader *reader, const struct timeline *timeline)
{
   json_t *counters = must_allocate(json_array());

   for (uint32_t i = TIMELINE_FIRST_COUNTER; i < timeline->num_columns; i++) {
      const struct recorded_counter *counter = &reader->counters.items[i - TIMELINE_FIRST_COUNTER];
      bool is_count = !counter->is_float && !counter->unit[0];
      json_t *figure = json_figure(timeline, i, is_count ? 0 : COUNTER_DIGITS);

      json_object_update_new(figure, json_pack("{so so so}", "name", json_text(counter->name),
                                               "group", json_text(counter->group), "unit",
                                               json_text(counter->unit)));
      json_array_append_new(counters, figure);
   }

   const struct timeline_column *columns = timeline->columns;
   uint32_t count = timeline->num_points;
   json_t *series = json_pack(
      "{sI sI sI so so so so so}", "window", (json_int_t)timeline->window, "count",
      (json_int_t)count, "frames_per_point", (json_int_t)timeline->frames_per_point, "frames",
      json_column(columns[TIMELINE_FRAME].values, count, (struct coding){0, 1, true}), "times",
      json_column(columns[TIMELINE_TIME].values, count, (struct coding){0, 10 * NS_PER_US, true}),
      "probe_times",
      json_column(columns[TIMELINE_PROBE_TIME].values, count, (struct coding){COUNTER_DIGITS}),
      "duration", json_figure(timeline, TIMELINE_DURATION, DURATION_DIGITS), "counters", counters);

   return must_allocate(series);
}
