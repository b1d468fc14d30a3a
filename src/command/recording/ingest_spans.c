/* SPDX-License-Identifier: MIT */
#include "command/recording/ingest_spans.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"
#include "command/support/json.h"
#include "util/atom.h"

bool
ingest_label(struct ingest *ingest, struct ingest_stream *stream, int32_t id, char **strings)
{
   if (id <= 0 || id >= MAX_ATOMS)
      return false;

   while (stream->labels.count <= (uint32_t)id)
      must_succeed(array_push(&stream->labels, 0));
   stream->labels.items[id] = span_writer_label(ingest->writer->spans, strings);
   return true;
}

bool
ingest_own_track(struct ingest *ingest, struct ingest_stream *stream, int32_t tid, const char *name)
{
   if (tid <= 0)
      return false;

   stream->own_track = span_writer_thread_track(ingest->writer->spans, stream->process, tid, name);
   return true;
}

/* These two give 0 for one that the stream has not described. */
static int64_t
find_label(const struct ingest_stream *stream, uint32_t id)
{
   return id < stream->labels.count ? stream->labels.items[id] : 0;
}

static int64_t
find_track(struct ingest *ingest, const struct ingest_stream *stream, int32_t track)
{
   struct span_writer *spans = ingest->writer->spans;

   if (!track)
      return stream->own_track;

   int64_t label = track < 0 ? find_label(stream, -(uint32_t)track) : 0;
   int64_t key = track < 0 ? -label : track;
   struct known_track *known = &ingest->tracks[(uint64_t)key % ARRAY_SIZE(ingest->tracks)];
   if (key && (known->key != key || known->process != stream->process)) {
      *known = (struct known_track){
         key, stream->process,
         label ? span_writer_named_track(spans, stream->process, label)
               : span_writer_thread_track(spans, stream->process, track, NULL)};
   }
   return key ? known->id : 0;
}

static void
append_quoted(sqlite3_str *json, const char *text)
{
   char *quoted = json_quote(text);

   sqlite3_str_appendall(json, quoted);
   free(quoted);
}

static void
append_real(sqlite3_str *json, double value)
{
   char text[32];

   snprintf(text, sizeof(text), "%.17g", value);
   sqlite3_str_appendall(json, isfinite(value) ? text : "null");
}

/* Returns where the next one starts, or NULL if it is damaged. */
static const char *
append_argument(sqlite3_str *json, const char *start, const char *end)
{
   const char *value = ingest_skip_text(start + 1, end);
   struct glperfmon_argument number = {0};

   if (!value)
      return NULL;
   append_quoted(json, start + 1);
   sqlite3_str_appendchar(json, 1, ':');

   if (*start == GLPERFMON_ARGUMENT_TEXT) {
      const char *next = ingest_skip_text(value, end);

      append_quoted(json, next ? value : "");
      return next;
   }

   if (value + sizeof(number.u64) > end)
      return NULL;
   memcpy(&number.u64, value, sizeof(number.u64));
   if (*start == GLPERFMON_ARGUMENT_REAL)
      append_real(json, number.real);
   else if (*start == GLPERFMON_ARGUMENT_I64)
      sqlite3_str_appendf(json, "%lld", (long long)number.i64);
   else
      sqlite3_str_appendf(json, "%llu", (unsigned long long)number.u64);
   return value + sizeof(number.u64);
}

/* NULL if they are damaged. */
static char *
arguments_as_json(const struct event_message *message)
{
   const char *next = message->arguments, *end = (const char *)message + message->header.size;
   sqlite3_str *json = sqlite3_str_new(NULL);

   for (unsigned i = 0; next && i < message->num_arguments; i++) {
      sqlite3_str_appendchar(json, 1, i ? ',' : '{');
      next = append_argument(json, next, end);
   }
   sqlite3_str_appendchar(json, 1, '}');

   char *text = must_allocate(sqlite3_str_finish(json));
   if (next)
      return text;
   sqlite3_free(text);
   return NULL;
}

static bool
add_event(struct ingest *ingest, const struct ingest_stream *stream, enum event_table table,
          const struct event_message *message)
{
   bool can_have_arguments = table == EVENT_SPAN || table == EVENT_INSTANT;
   struct event_row row = {
      .label = find_label(stream, message->label),
      .time = message->start - ingest->origin,
      .end_time = message->end - ingest->origin,
      .has_value = message->has_value,
      .value = message->value,
   };

   if (!row.label || !ingest_times_are_sound(ingest, message->start, message->end) ||
       (table == EVENT_SAMPLE && !isfinite(row.real)) ||
       !(row.track = find_track(ingest, stream, message->track)) ||
       !(row.end_track = find_track(ingest, stream, message->end_track)) ||
       (can_have_arguments && message->num_arguments &&
        !(row.arguments = arguments_as_json(message))))
      return false;

   span_writer_add(ingest->writer->spans, table, &row);
   ingest->num_events[table]++;
   return true;
}

bool
ingest_plain_span(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   const struct plain_span_message *plain = (const struct plain_span_message *)header;

   return header->size == sizeof(*plain) &&
          add_event(ingest, stream, EVENT_SPAN,
                    &(struct event_message){
                       .label = plain->label, .start = plain->start, .end = plain->end});
}

bool
ingest_event(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   static const enum event_table tables[MESSAGE_TYPE_COUNT] = {
      [MESSAGE_SPAN] = EVENT_SPAN,
      [MESSAGE_INSTANT] = EVENT_INSTANT,
      [MESSAGE_SAMPLE] = EVENT_SAMPLE,
      [MESSAGE_FLOW] = EVENT_FLOW,
   };

   return header->size >= sizeof(struct event_message) &&
          add_event(ingest, stream, tables[header->type], (const struct event_message *)header);
}
