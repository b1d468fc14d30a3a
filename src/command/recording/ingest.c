/* SPDX-License-Identifier: MIT */
#include "command/recording/ingest.h"

#include <stdlib.h>
#include <string.h>

#include "command/recording/ingest_calls.h"
#include "command/recording/ingest_frames.h"
#include "command/recording/ingest_programs.h"
#include "command/recording/ingest_spans.h"
#include "command/support/fail.h"
#include "command/support/utf8.h"
#include "protocol/session.h"
#include "util/clock.h"

const char *
ingest_skip_text(const char *text, const char *end)
{
   const char *terminator = text < end ? memchr(text, '\0', end - text) : NULL;

   return terminator ? terminator + 1 : NULL;
}

static bool
add_counter(struct ingest *ingest, struct ingest_stream *stream, const struct description *message,
            char **strings)
{
   if (message->value_type >= GLPERFMON_TYPE_COUNT ||
       message->result_type > GLPERFMON_RESULT_LEVEL || !strings[COUNTER_NAME][0] ||
       message->scope >= COLUMN_SCOPE_COUNT || stream->columns.count == MAX_COLUMNS)
      return false;

   const struct stream_column column = {writer_add_counter(ingest->writer, strings, message),
                                        value_format_of(message->value_type),
                                        message->result_type == GLPERFMON_RESULT_CUMULATIVE};
   if (message->id >= 0 && message->id < MAX_TALLIES)
      ingest->tally_columns[message->id] = column.index + 1;
   must_succeed(array_push(&stream->columns, column));
   return true;
}

static bool
apply_description(struct ingest *ingest, struct ingest_stream *stream,
                  const struct description *message, char **strings)
{
   switch (message->header.type) {
   case MESSAGE_PROCESS:
      writer_run(ingest->writer, "INSERT OR IGNORE INTO processes VALUES (%u, %d, %Q)",
                 stream->process, stream->pid, strings[0]);
      return true;
   case MESSAGE_THREAD:
      writer_run(ingest->writer, "INSERT OR REPLACE INTO threads VALUES (%u, %d, %Q)",
                 stream->process, message->id, strings[0]);
      return true;
   case MESSAGE_CONTEXT:
      writer_run(ingest->writer, "INSERT OR IGNORE INTO contexts VALUES (%d, %u, %Q, %Q, %Q)",
                 message->id, stream->process, strings[CONTEXT_VENDOR], strings[CONTEXT_RENDERER],
                 strings[CONTEXT_VERSION]);
      return true;
   case MESSAGE_OWN_TRACK:
      return ingest_own_track(ingest, stream, message->id, strings[0]);
   case MESSAGE_LABEL:
      return ingest_label(ingest, stream, message->id, strings);
   default:
      return add_counter(ingest, stream, message, strings);
   }
}

static bool
take_description(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   const struct description *message = (const struct description *)header;
   const char *text = message->strings, *end = (const char *)header + header->size, *next;
   unsigned wanted = header->type == MESSAGE_COUNTER   ? COUNTER_STRING_COUNT
                     : header->type == MESSAGE_CONTEXT ? CONTEXT_STRING_COUNT
                     : header->type == MESSAGE_LABEL   ? LABEL_STRING_COUNT
                                                       : 1;
   char *strings[COUNTER_STRING_COUNT] = {0};
   unsigned count = 0;

   for (; count < wanted && (next = ingest_skip_text(text, end)); text = next)
      strings[count++] = utf8_repair(text);

   bool ok = count == wanted && apply_description(ingest, stream, message, strings);
   while (count)
      free(strings[--count]);
   return ok;
}

static bool
take_live_record(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   return header->size == sizeof(struct live_record);
}

static bool
take_end(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   return stream->has_ended = true;
}

void
ingest_messages(struct ingest *ingest, struct ingest_stream *stream, const char *shared,
                size_t size)
{
   static bool (*const takers[MESSAGE_TYPE_COUNT])(struct ingest *, struct ingest_stream *,
                                                   const struct message *) = {
      [MESSAGE_PROCESS] = take_description,
      [MESSAGE_THREAD] = take_description,
      [MESSAGE_CONTEXT] = take_description,
      [MESSAGE_COUNTER] = take_description,
      [MESSAGE_OWN_TRACK] = take_description,
      [MESSAGE_LABEL] = take_description,
      [MESSAGE_LIVE] = take_live_record,
      [MESSAGE_WINDOW] = ingest_window,
      [MESSAGE_FRAME] = ingest_frame,
      [MESSAGE_FRAME_VALUES] = ingest_frame_values,
      [MESSAGE_OTHER_WORK] = ingest_other_work,
      [MESSAGE_PASS] = ingest_pass,
      [MESSAGE_PASS_VALUES] = ingest_pass_values,
      [MESSAGE_SEGMENT] = ingest_segment,
      [MESSAGE_SEGMENT_VALUES] = ingest_pass_values,
      [MESSAGE_PROGRAM_SOURCE] = ingest_program_source,
      [MESSAGE_PROGRAM_NAME] = ingest_program_name,
      [MESSAGE_SPAN] = ingest_event,
      [MESSAGE_INSTANT] = ingest_event,
      [MESSAGE_SAMPLE] = ingest_event,
      [MESSAGE_FLOW] = ingest_event,
      [MESSAGE_MODULE] = ingest_module,
      [MESSAGE_SLOW_CALL] = ingest_slow_call,
      [MESSAGE_OBJECT_LABEL] = ingest_object_label,
      [MESSAGE_PLAIN_SPAN] = ingest_plain_span,
      [MESSAGE_END] = take_end,
   };

   /* The program could change a message after we have checked it. */
   alignas(8) char copy[CHUNK_SIZE];
   const char *messages = memcpy(copy, shared, size);

   while (size >= sizeof(struct message)) {
      const struct message *header = (const struct message *)messages;

      if (!header->size || header->size % 8 || header->size > size) {
         ingest->num_damaged++;
         return;
      }
      if (header->type >= MESSAGE_TYPE_COUNT || !takers[header->type](ingest, stream, header))
         ingest->num_damaged++;
      else if (header->type == MESSAGE_LIVE)
         stream->live = (const struct live_record *)(shared + (messages - copy));
      messages += header->size;
      size -= header->size;
   }
}

void
ingest_finish_chunk(struct ingest *ingest, struct ingest_stream *stream)
{
   if (stream->live)
      ingest_last_state(ingest, stream->live, stream->died_at ? stream->died_at : clock_now_ns());
   stream->live = NULL;
}

void
ingest_finish_stream(struct ingest *ingest, struct ingest_stream *stream)
{
   ingest_finish_chunk(ingest, stream);
   ingest_finish_rows(ingest, stream);
   free(stream->columns.items);
   free(stream->labels.items);
   free(stream->source.items);
}
