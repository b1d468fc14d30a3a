/* SPDX-License-Identifier: MIT */
#include "command/recording/ingest.h"

#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#include "command/recording/ingest_spans.h"
#include "command/support/fail.h"
#include "command/support/utf8.h"

struct held_row {
   struct row row; /* first, since the writer frees it */
   struct held_row *prev, *next;
   uint32_t max_cells;
   struct cell cells[];
};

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
       stream->columns.count == MAX_COLUMNS)
      return false;

   int index =
      writer_add_counter(ingest->writer, strings, message->value_type, message->result_type);
   must_succeed(array_push(&stream->columns,
                           (struct stream_column){index, value_format_of(message->value_type)}));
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
      if (stream->context)
         return false;
      stream->context = ++ingest->num_contexts;
      writer_run(ingest->writer, "INSERT INTO contexts VALUES (%lld, %u, %Q, %Q, %Q)",
                 (long long)stream->context, stream->process, strings[CONTEXT_VENDOR],
                 strings[CONTEXT_RENDERER], strings[CONTEXT_VERSION]);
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

static uint32_t
num_columns(const struct ingest_stream *stream, enum table table)
{
   return table == TABLE_FRAMES ? stream->columns.count : PASS_COLUMN_COUNT;
}

static bool
is_sound(const struct ingest_stream *stream, enum table table,
         const struct interval_message *message)
{
   if (!stream->context || message->header.size < sizeof(*message) ||
       message->num_values > num_columns(stream, table) ||
       message->header.size < sizeof(*message) + message->num_values * sizeof(*message->values))
      return false;

   for (unsigned i = 0; i < message->num_values; i++) {
      if (message->values[i].column >= num_columns(stream, table))
         return false;
   }
   return message->number <= INT64_MAX && message->frame <= INT64_MAX;
}

static struct held_row *
create_row(const struct ingest_stream *stream, enum table table, uint64_t number)
{
   uint32_t max_cells = num_columns(stream, table);
   struct held_row *held = must_allocate(malloc(sizeof(*held) + max_cells * sizeof(*held->cells)));

   *held = (struct held_row){
      .row = {.table = table, .context = stream->context, .number = number, .cells = held->cells},
      .max_cells = max_cells,
   };
   return held;
}

static void
add_cells(const struct ingest_stream *stream, struct held_row *held,
          const struct interval_message *message)
{
   for (unsigned i = 0; i < message->num_values && held->row.num_cells < held->max_cells; i++) {
      const struct column_value *value = &message->values[i];
      struct stream_column column = held->row.table == TABLE_FRAMES
                                       ? stream->columns.items[value->column]
                                       : (struct stream_column){value->column, VALUE_U64};

      if (column.index >= 0)
         held->cells[held->row.num_cells++] =
            (struct cell){column.index, column.format, value->value};
   }
}

static bool
take_interval(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   const struct interval_message *message = (const struct interval_message *)header;
   enum table table = header->type == MESSAGE_FRAME ? TABLE_FRAMES : TABLE_PASSES;

   if (!is_sound(stream, table, message) ||
       !ingest_times_are_sound(ingest, message->start, message->end))
      return false;

   const char *name = (const char *)&message->values[message->num_values];
   if (table == TABLE_PASSES && !ingest_skip_text(name, (const char *)header + header->size))
      return false;

   struct held_row *held = create_row(stream, table, message->number);
   held->row.tid = message->thread;
   held->row.time = message->start - ingest->origin;
   held->row.duration = message->end - message->start;
   held->row.frame = message->frame;
   held->row.depth = message->depth;
   held->row.name = table == TABLE_PASSES ? utf8_repair(name) : NULL;
   add_cells(stream, held, message);

   ingest->num_frames += table == TABLE_FRAMES;
   if (message->is_complete)
      writer_insert(ingest->writer, &held->row);
   else
      DL_APPEND(stream->held[table], held);
   return true;
}

static bool
is_held(const struct held_row *held, int64_t number)
{
   while (held && held->row.number != number)
      held = held->next;
   return held != NULL;
}

static bool
take_late_values(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   const struct interval_message *message = (const struct interval_message *)header;
   enum table table = header->type == MESSAGE_FRAME_VALUES ? TABLE_FRAMES : TABLE_PASSES;

   if (!is_sound(stream, table, message))
      return false;

   /* They come in the order of their rows, so theirs is the first that is held, or is written. */
   struct held_row *held = stream->held[table];
   if (held && held->row.number == (int64_t)message->number) {
      DL_DELETE(stream->held[table], held);
      add_cells(stream, held, message);
      writer_insert(ingest->writer, &held->row);
      return true;
   }

   /* Or it is held behind rows that were given up on. */
   if (is_held(held, message->number))
      ingest_flush(ingest, stream);

   held = create_row(stream, table, message->number);
   add_cells(stream, held, message);
   writer_update(ingest->writer, &held->row);
   free(held);
   return true;
}

static bool
take_end(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   return stream->has_ended = true;
}

void
ingest_messages(struct ingest *ingest, struct ingest_stream *stream, const char *messages,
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
      [MESSAGE_FRAME] = take_interval,
      [MESSAGE_PASS] = take_interval,
      [MESSAGE_FRAME_VALUES] = take_late_values,
      [MESSAGE_PASS_VALUES] = take_late_values,
      [MESSAGE_SPAN] = ingest_event,
      [MESSAGE_INSTANT] = ingest_event,
      [MESSAGE_SAMPLE] = ingest_event,
      [MESSAGE_FLOW] = ingest_event,
      [MESSAGE_PLAIN_SPAN] = ingest_plain_span,
      [MESSAGE_END] = take_end,
   };

   while (size >= sizeof(struct message)) {
      const struct message *header = (const struct message *)messages;

      if (!header->size || header->size % 8 || header->size > size) {
         ingest->num_damaged++;
         return;
      }
      if (header->type >= MESSAGE_TYPE_COUNT || !takers[header->type](ingest, stream, header))
         ingest->num_damaged++;
      messages += header->size;
      size -= header->size;
   }
}

void
ingest_flush(struct ingest *ingest, struct ingest_stream *stream)
{
   for (int table = 0; table < TABLE_COUNT; table++) {
      struct held_row *held, *next;

      DL_FOREACH_SAFE (stream->held[table], held, next)
         writer_insert(ingest->writer, &held->row);
      stream->held[table] = NULL;
   }
}

void
ingest_finish_stream(struct ingest *ingest, struct ingest_stream *stream)
{
   ingest_flush(ingest, stream);
   free(stream->columns.items);
   free(stream->labels.items);
}
