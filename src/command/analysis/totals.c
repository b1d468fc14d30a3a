/* SPDX-License-Identifier: MIT */
#include "command/analysis/totals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"
#include "util/hash.h"

/* Windows that are open together each see all of their process's counters, and all of their
 * thread's. So for each of those we keep how far in time each counter has been added up. */
struct owner {
   struct owner_key {
      int64_t process;
      int64_t thread; /* 0 for the process itself */
   } key;
   UT_hash_handle hh;
   double counted_until[];
};

struct tally {
   const struct reader *reader;
   struct counter_total *totals;
   struct owner *owners;
   double first_frame_end, last_frame_end; /* of the chosen window */

   /* The window that is being read. */
   int64_t process;
   bool is_chosen, is_alone;
   frame_visitor *visit;
   void *data;
};

static double *
counted_until(struct tally *tally, int64_t thread)
{
   const struct owner_key key = {tally->process, thread};
   struct owner *owner;

   /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): an integer's bytes */
   HASH_FIND(hh, tally->owners, &key, sizeof(key), owner);
   if (!owner) {
      owner =
         must_allocate(calloc(1, sizeof(*owner) + tally->reader->counters.count * sizeof(double)));
      owner->key = key;
      HASH_ADD(hh, tally->owners, key, sizeof(key), owner);
      must_succeed(hash_added(owner));
   }
   return owner->counted_until;
}

/* A window goes on measuring until its process ends, so the first usually covers everything. If it
 * was killed, the next takes over in the middle of a frame, and that frame is shared out by time.
 */
static double
part_not_yet_counted(const struct frame *row, double value, double *until)
{
   double end = row->time + row->duration, overlap = *until - row->time;

   if (!(overlap > 0)) {
      *until = fmax(*until, end);
      return value;
   }
   if (end <= *until)
      return 0;
   *until = end;
   return round(value * (1 - overlap / row->duration));
}

static void
add_row(struct tally *tally, const struct frame *row, enum phase phase, bool is_frame)
{
   bool is_beside_chosen_frames = phase == PHASE_FRAMES && !(is_frame && tally->is_chosen);
   double *until[COLUMN_SCOPE_COUNT] = {0};

   if (!tally->is_alone) {
      until[COLUMN_OF_PROCESS] = counted_until(tally, 0);
      until[COLUMN_OF_THREAD] = counted_until(tally, sqlite3_column_int64(row->row, FRAME_THREAD));
   }

   for (uint32_t i = 0; i < tally->reader->counters.count; i++) {
      const struct recorded_counter *counter = &tally->reader->counters.items[i];
      struct counter_total *total = &tally->totals[i];
      double value = row->values[i];

      total->num_frames_lacking += is_frame && isnan(value);
      if (isnan(value) || !counter->is_cumulative)
         continue;
      if (until[counter->scope])
         value = part_not_yet_counted(row, value, &until[counter->scope][i]);
      total->has_values = true;
      total->in_phase[phase] += value;
      if (is_beside_chosen_frames)
         total->beside_chosen_frames += value;
   }
}

static enum phase
phase_of_frame(const struct tally *tally, const struct frame *frame)
{
   double end = frame->time + frame->duration;

   if (frame_is_startup(frame->id.number))
      return PHASE_STARTUP;
   if (tally->is_chosen)
      return PHASE_FRAMES;
   return end <= tally->first_frame_end ? PHASE_STARTUP
          : end > tally->last_frame_end ? PHASE_SHUTDOWN
                                        : PHASE_FRAMES;
}

static void
add_frame(void *data, const struct frame *frame)
{
   struct tally *tally = data;

   add_row(tally, frame, phase_of_frame(tally, frame), true);
   if (tally->is_chosen)
      tally->visit(tally->data, frame);
}

static void
add_other_work(void *data, const struct frame *work)
{
   const char *kind = reader_text(work->row, FRAME_KIND);
   enum phase phase = strcmp(kind, "startup") == 0 ? PHASE_STARTUP : PHASE_SHUTDOWN;

   if (strcmp(kind, "background") == 0)
      phase = frame_is_startup(work->id.number) ? PHASE_STARTUP : PHASE_FRAMES;
   add_row(data, work, phase, false);
}

struct counter_total *
totals_read(const struct reader *reader, const struct windows *windows, frame_visitor *visit,
            void *data)
{
   const char *edge = "SELECT time + %s * duration FROM frames f WHERE f.window = %lld"
                      " ORDER BY frame %s LIMIT 1";
   long long chosen = windows_chosen_id(windows);
   struct tally tally = {
      .reader = reader,
      .totals = must_allocate(calloc(reader->counters.count + 1, sizeof(*tally.totals))),
      .first_frame_end = (double)reader_integer(reader, edge, "(frame = 0)", chosen, "ASC"),
      .last_frame_end = (double)reader_integer(reader, edge, "1", chosen, "DESC"),
      .visit = visit,
      .data = data,
   };

   /* Ids rise with the time at which a window begins to measure. */
   sqlite3_stmt *query = reader_query(reader,
                                      "SELECT id, process, count(*) OVER (PARTITION BY process)"
                                      " FROM windows w WHERE id > 0 AND %s ORDER BY id",
                                      windows->scope);
   while (reader_next(reader, query)) {
      const struct frame_query rows = {sqlite3_column_int64(query, 0)};

      tally.process = sqlite3_column_int64(query, 1);
      tally.is_alone = sqlite3_column_int64(query, 2) == 1;
      tally.is_chosen = rows.window == chosen;
      frames_visit(reader, rows, add_frame, &tally);
      frames_visit_other_work(reader, rows, add_other_work, &tally);
   }
   hash_destroy(tally.owners, free);
   return tally.totals;
}

double
counter_total_sum(const struct counter_total *total)
{
   long double sum = 0;

   for (int phase = 0; phase < PHASE_COUNT; phase++)
      sum += total->in_phase[phase];
   return total->has_values ? (double)sum : NAN;
}
