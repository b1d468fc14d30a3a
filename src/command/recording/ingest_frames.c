/* SPDX-License-Identifier: MIT */
#include "command/recording/ingest_frames.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"
#include "command/support/utf8.h"
#include "protocol/probes.h"
#include "util/clock.h"

#define RING_SIZE 1024

/* The latest rows, each at its number modulo the size. */
struct ring {
   struct row *rows[RING_SIZE];
   unsigned newest;
};

/* Rows wait here for their late values, which saves an UPDATE for each. */
struct held_rows {
   struct ring frames, passes, segments;
   struct row *open_frame; /* the values that have come before its end */
   int64_t num_frames_ended;
   sqlite3_stmt *insert_pass_counter;
};

static const char *const work_kinds[WORK_KIND_COUNT] = {
   [WORK_STARTUP] = "startup",
   [WORK_BACKGROUND] = "background",
   [WORK_SHUTDOWN] = "shutdown",
   [WORK_INTERRUPTED] = "interrupted",
};

bool
ingest_window(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   const struct window_message *message = (const struct window_message *)header;

   if (header->size < sizeof(*message) || !message->id ||
       (stream->window && stream->window != message->id))
      return false;

   if (!stream->held)
      stream->held = must_allocate(calloc(1, sizeof(*stream->held)));
   stream->window = message->id;
   writer_run(ingest->writer, "REPLACE INTO windows VALUES (%u, %u, nullif(%d, 0), nullif(%d, 0))",
              message->id, stream->process, message->width, message->height);
   return true;
}

static bool
has_pass_figures(enum table table)
{
   return table == TABLE_PASSES || table == TABLE_SEGMENTS;
}

/* NULL if it is damaged. */
static const struct interval_message *
check(const struct ingest_stream *stream, enum table table, const struct message *header)
{
   const struct interval_message *message = (const struct interval_message *)header;
   uint32_t num_columns = (has_pass_figures(table) ? PASS_FIGURE_COUNT : 0) +
                          (table == TABLE_SEGMENTS ? 0 : stream->columns.count);

   if (!stream->window || header->size < sizeof(*message) ||
       header->size < sizeof(*message) + message->num_values * sizeof(*message->values) ||
       (message->number | message->frame | message->last_frame | message->first_draw |
        message->probe_time) >= INT64_MAX)
      return NULL;

   for (unsigned i = 0; i < message->num_values; i++) {
      if (message->values[i].column >= num_columns)
         return NULL;
   }
   return message;
}

/* Gives a row, which may be NULL, a cell for each value that its table has by now. */
static struct row *
widen(const struct ingest *ingest, enum table table, struct row *row)
{
   uint32_t had = row ? row->num_cells : 0, needs = ingest->writer->tables[table].columns.count;

   if (row && had == needs)
      return row;

   row = must_allocate(realloc(row, sizeof(*row) + needs * sizeof(*row->cells)));
   memset(row->cells + had, 0, (needs - had) * sizeof(*row->cells));
   row->num_cells = needs;
   return row;
}

static struct row *
create_row(const struct ingest *ingest, enum table table, uint32_t window, int64_t frame)
{
   struct row *row = widen(ingest, table, NULL);

   row->table = table;
   memset(row->texts, 0, sizeof(row->texts));
   for (int i = 0; i < FIELD_COUNT; i++)
      row->fields[i] = NO_FIELD;
   row->fields[FIELD_WINDOW] = window;
   row->fields[FIELD_FRAME] = frame;
   return row;
}

static void
set_times(const struct ingest *ingest, struct row *row, const struct interval_message *message)
{
   row->fields[FIELD_CONTEXT] = message->context ? (int64_t)message->context : NO_FIELD;
   row->fields[FIELD_TID] = message->thread;
   row->fields[FIELD_TIME] = message->start - ingest->origin;
   row->fields[FIELD_DURATION] = message->end - message->start;
}

static void
add_to_cell(struct cell *cell, struct stream_column column, union glperfmon_value value)
{
   bool adds = cell->is_set && column.adds_up && cell->format == column.format;

   if (column.format == VALUE_FLOAT && !isfinite(value.f))
      return;
   if (adds && column.format == VALUE_FLOAT)
      value.f += cell->value.f;
   else if (adds && column.format == VALUE_U32)
      value.u32 += cell->value.u32;
   else if (adds)
      value.u64 += cell->value.u64;
   *cell = (struct cell){true, column.adds_up, column.format, value};
}

static void
add_pass_counter(const struct ingest *ingest, const struct ingest_stream *stream,
                 const struct interval_message *message, const struct column_value *value)
{
   struct stream_column column = stream->columns.items[value->column - PASS_FIGURE_COUNT];
   double number = value_to_double(column.format, value->value);
   sqlite3_stmt **insert = &stream->held->insert_pass_counter;

   if (column.index < 0 || !isfinite(number) || ingest->writer->error)
      return;
   if (!*insert)
      *insert = writer_prepare(ingest->writer,
                               sqlite3_mprintf("REPLACE INTO pass_counters VALUES (?, ?, ?, ?)"));
   if (*insert) {
      sqlite3_bind_int64(*insert, 1, message->context);
      sqlite3_bind_int64(*insert, 2, (int64_t)message->number);
      sqlite3_bind_int(*insert, 3, column.index + 1);
      sqlite3_bind_double(*insert, 4, number);
      writer_execute(ingest->writer, *insert);
   }
}

static void
add_values(const struct ingest *ingest, const struct ingest_stream *stream, struct row **row,
           const struct interval_message *message)
{
   *row = widen(ingest, (*row)->table, *row);
   for (unsigned i = 0; i < message->num_values; i++) {
      const struct column_value *value = &message->values[i];

      if ((*row)->table == TABLE_PASSES && value->column >= PASS_FIGURE_COUNT) {
         add_pass_counter(ingest, stream, message, value);
         continue;
      }

      struct stream_column column = has_pass_figures((*row)->table)
                                       ? (struct stream_column){value->column, VALUE_U64}
                                       : stream->columns.items[value->column];

      if (column.index >= 0)
         add_to_cell(&(*row)->cells[column.index], column, value->value);
   }
}

static void
hold(struct ingest *ingest, struct ring *ring, uint64_t number, struct row *row)
{
   ring->newest = number % RING_SIZE;
   if (ring->rows[ring->newest])
      writer_insert(ingest->writer, ring->rows[ring->newest]);
   ring->rows[ring->newest] = row;
}

/* `key` is a row with no values, which this frees. */
static void
add_late_values(struct ingest *ingest, const struct ingest_stream *stream, struct ring *ring,
                enum field number, struct row *key, const struct interval_message *message)
{
   struct row **held = &ring->rows[key->fields[number] % RING_SIZE];

   if (*held && (*held)->fields[number] == key->fields[number] &&
       (key->table == TABLE_FRAMES ||
        (*held)->fields[FIELD_CONTEXT] == key->fields[FIELD_CONTEXT])) {
      add_values(ingest, stream, held, message);
   } else {
      add_values(ingest, stream, &key, message);
      writer_update(ingest->writer, key);
   }
   free(key);
}

static void
write_other_work(struct ingest *ingest, struct row *row, enum work_kind kind)
{
   row->table = TABLE_OTHER_WORK;
   row->texts[0] = must_allocate(strdup(work_kinds[kind]));
   writer_insert(ingest->writer, row);
}

/* The values of a frame that never ended are still part of the totals. */
static struct row *
take_open_frame(struct ingest *ingest, struct ingest_stream *stream, int64_t frame)
{
   struct row *row = stream->held->open_frame;

   stream->held->open_frame = NULL;
   if (row && row->fields[FIELD_FRAME] == frame)
      return row;
   if (row)
      write_other_work(ingest, row, WORK_SHUTDOWN);
   return create_row(ingest, TABLE_FRAMES, stream->window, frame);
}

bool
ingest_frame(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   const struct interval_message *message = check(stream, TABLE_FRAMES, header);

   if (!message || !ingest_times_are_sound(ingest, message->start, message->end))
      return false;

   struct row *row = take_open_frame(ingest, stream, message->frame);
   set_times(ingest, row, message);
   row->fields[FIELD_PROBE] = message->probe_time ? (int64_t)message->probe_time : NO_FIELD;
   add_values(ingest, stream, &row, message);
   hold(ingest, &stream->held->frames, message->frame, row);
   stream->held->num_frames_ended = message->frame + 1;
   ingest->num_frames++;
   if (message->kind != PROBE_NONE)
      writer_run(ingest->writer, "REPLACE INTO probes VALUES (%u, %lld, %d)", stream->window,
                 (long long)message->frame, message->kind == PROBE_BY_DRAW);
   return true;
}

bool
ingest_frame_values(struct ingest *ingest, struct ingest_stream *stream,
                    const struct message *header)
{
   const struct interval_message *message = check(stream, TABLE_FRAMES, header);

   if (!message)
      return false;

   if ((int64_t)message->frame >= stream->held->num_frames_ended) {
      stream->held->open_frame = take_open_frame(ingest, stream, message->frame);
      add_values(ingest, stream, &stream->held->open_frame, message);
   } else {
      add_late_values(ingest, stream, &stream->held->frames, FIELD_FRAME,
                      create_row(ingest, TABLE_FRAMES, stream->window, message->frame), message);
   }
   return true;
}

bool
ingest_other_work(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   const struct interval_message *message = check(stream, TABLE_OTHER_WORK, header);

   if (!message || message->kind >= WORK_KIND_COUNT ||
       (message->end && !ingest_times_are_sound(ingest, message->start, message->end)))
      return false;

   struct row *row = create_row(ingest, TABLE_OTHER_WORK, stream->window, message->frame);
   if (message->end)
      set_times(ingest, row, message);
   add_values(ingest, stream, &row, message);
   write_other_work(ingest, row, message->kind);
   return true;
}

/* Makes the row of a pass or a segment, which has this many names. NULL if it is damaged. */
static struct row *
take_stretch(struct ingest *ingest, struct ingest_stream *stream, enum table table, int num_names,
             const struct message *header)
{
   const struct interval_message *message = check(stream, table, header);
   const char *names[MAX_ROW_TEXTS + 1] = {
      message ? (const char *)&message->values[message->num_values] : NULL};

   for (int i = 0; i < num_names && names[i]; i++)
      names[i + 1] = ingest_skip_text(names[i], (const char *)header + header->size);
   if (!message || !names[num_names] || !message->context ||
       !ingest_times_are_sound(ingest, message->start, message->end))
      return NULL;

   struct row *row = create_row(ingest, table, stream->window, message->frame);
   uint64_t duration = message->end - message->start;

   set_times(ingest, row, message);
   for (int i = 0; i < num_names; i++)
      row->texts[i] = i && !names[i][0] ? NULL : utf8_repair(names[i]);
   row->fields[FIELD_PASS] = row->fields[FIELD_SEGMENT] = message->number;
   row->fields[FIELD_DEPTH] = message->depth;
   row->fields[FIELD_LAST_FRAME] = message->last_frame;
   row->fields[FIELD_AUTOMATIC] = message->kind == PASS_AUTOMATIC;
   row->fields[FIELD_FIRST_DRAW] = message->first_draw;
   row->cells[PASS_FIGURE_CPU_TIME] =
      (struct cell){true, false, VALUE_U64, {duration - MIN2(message->probe_time, duration)}};
   row->cells[PASS_FIGURE_GPU_TIME] =
      (struct cell){message->gpu_time != 0, false, VALUE_U64, {message->gpu_time}};
   add_values(ingest, stream, &row, message);
   return row;
}

bool
ingest_pass(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   struct row *row = take_stretch(ingest, stream, TABLE_PASSES, 1, header);

   if (row)
      hold(ingest, &stream->held->passes, row->fields[FIELD_PASS], row);
   return row != NULL;
}

bool
ingest_segment(struct ingest *ingest, struct ingest_stream *stream, const struct message *header)
{
   struct row *row = take_stretch(ingest, stream, TABLE_SEGMENTS, 2, header);

   if (row)
      hold(ingest, &stream->held->segments, row->fields[FIELD_SEGMENT], row);
   return row != NULL;
}

bool
ingest_pass_values(struct ingest *ingest, struct ingest_stream *stream,
                   const struct message *header)
{
   bool is_of_pass = header->type == MESSAGE_PASS_VALUES;
   enum table table = is_of_pass ? TABLE_PASSES : TABLE_SEGMENTS;
   enum field number = is_of_pass ? FIELD_PASS : FIELD_SEGMENT;
   const struct interval_message *message = check(stream, table, header);

   if (!message)
      return false;

   struct row *key = create_row(ingest, table, stream->window, NO_FIELD);
   key->fields[FIELD_CONTEXT] = message->context;
   key->fields[number] = message->number;
   add_late_values(ingest, stream, is_of_pass ? &stream->held->passes : &stream->held->segments,
                   number, key, message);
   return true;
}

void
ingest_last_state(struct ingest *ingest, const struct live_record *shared, uint64_t end)
{
   struct live_record live;
   uint64_t work = 0;
   bool has_values = false;

   memcpy(&live, shared, sizeof(live));
   if (!live.is_recorded || !live.window || live.frame >= INT64_MAX)
      return;

   struct row *row = create_row(ingest, TABLE_OTHER_WORK, live.window,
                                live.context ? NO_FIELD : (int64_t)live.frame);
   for (unsigned tally = 0; tally < MAX_TALLIES; tally++) {
      uint64_t count = live.tallies[tally] - live.reported[tally];

      work += live.work_mask >> tally & 1 ? live.tallies[tally] : 0;
      if (ingest->tally_columns[tally]) {
         row->cells[ingest->tally_columns[tally] - 1] =
            (struct cell){true, true, VALUE_U64, {count}};
         has_values |= count != 0;
      }
   }
   ingest->lacks_gpu_counts |= work > live.work_read;

   if (live.is_shown && ingest_times_are_sound(ingest, live.frame_start, end)) {
      set_times(
         ingest, row,
         &(struct interval_message){.start = live.frame_start, .end = end, .thread = live.thread});
      write_other_work(ingest, row, WORK_INTERRUPTED);
   } else if (has_values) {
      write_other_work(ingest, row, WORK_SHUTDOWN);
   } else {
      free(row);
   }
}

static void
empty_ring(struct ingest *ingest, struct ring *ring)
{
   for (unsigned i = 1; ring->rows[ring->newest] && i <= RING_SIZE; i++) {
      struct row **row = &ring->rows[(ring->newest + i) % RING_SIZE];

      if (*row)
         writer_insert(ingest->writer, *row);
      *row = NULL;
   }
}

void
ingest_flush(struct ingest *ingest, struct ingest_stream *stream)
{
   if (stream->held) {
      empty_ring(ingest, &stream->held->frames);
      empty_ring(ingest, &stream->held->passes);
      empty_ring(ingest, &stream->held->segments);
   }
}

void
ingest_finish_rows(struct ingest *ingest, struct ingest_stream *stream)
{
   ingest_flush(ingest, stream);
   if (stream->held && stream->held->open_frame)
      write_other_work(ingest, stream->held->open_frame, WORK_SHUTDOWN);
   if (stream->held)
      sqlite3_finalize(stream->held->insert_pass_counter);
   free(stream->held);
}
